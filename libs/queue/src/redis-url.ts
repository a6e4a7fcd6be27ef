import { readFileSync } from 'node:fs';
import { unescape } from 'node:querystring';
import type { ConnectionOptions } from 'node:tls';
import { urlsByHost } from '@app/config';

/** What REDIS_URL says. Its scheme is `redis` or `rediss`, alone or followed by `+sentinel` or `+cluster`. */
export interface RedisUrl {
  mode: 'single' | 'sentinel' | 'cluster';
  /** The sentinels, or some of the cluster's nodes. */
  hosts: { host: string; port: number }[];
  username?: string;
  password?: string;
  /** For Sentinel, the name of the primary and perhaps a database's number. */
  path: string[];
  parameters: URLSearchParams;
  tls?: ConnectionOptions;
}

const TLS_FILES = { sslrootcert: 'ca', sslcert: 'cert', sslkey: 'key' };

export function modeOf(redisUrl: string): RedisUrl['mode'] {
  return (/^rediss?\+(sentinel|cluster):/.exec(redisUrl)?.[1] as RedisUrl['mode'] | undefined) ?? 'single';
}

export function parseRedisUrl(redisUrl: string): RedisUrl {
  const mode = modeOf(redisUrl);
  const urls = urlsByHost(redisUrl).map((url) => new URL(url));
  const { username, password, pathname, searchParams, protocol } = urls[0]!;
  return {
    mode,
    hosts: urls.map(({ hostname, port }) => ({
      host: hostname.replace(/^\[|\]$/g, ''),
      port: Number(port || (mode === 'sentinel' ? 26379 : 6379)),
    })),
    username: unescape(username) || undefined,
    password: unescape(password) || undefined,
    path: pathname
      .split('/')
      .filter(Boolean)
      .map((part) => unescape(part)),
    parameters: searchParams,
    tls: protocol.startsWith('rediss') ? readTlsFiles(searchParams) : undefined,
  };
}

function readTlsFiles(parameters: URLSearchParams): ConnectionOptions {
  const given = Object.entries(TLS_FILES).filter(([parameter]) => parameters.has(parameter));
  return Object.fromEntries(
    given.map(([parameter, option]) => {
      try {
        return [option, readFileSync(parameters.get(parameter)!)];
      } catch (cause) {
        throw new Error(`Cannot read the file that ${parameter} names in REDIS_URL: ${String(cause)}`, { cause });
      }
    }),
  );
}
