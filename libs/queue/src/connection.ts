import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { modeOf, parseRedisUrl } from './redis-url.js';
import { outliveRepeatedTlsErrors } from './tls-errors.js';

export type RedisConnection = Redis | Cluster;

const retryDelayMs = (attempt: number): number => Math.min(attempt * 100, 1000);

const reconnecting = {
  retryStrategy: retryDelayMs,
  // After a failover the old primary answers, but only reads.
  reconnectOnError: (error) => error.message.startsWith('READONLY'),
  connectTimeout: 3000,
  disconnectTimeout: 200,
} satisfies RedisOptions;

type WaitLimits = Pick<
  RedisOptions,
  'enableOfflineQueue' | 'maxRetriesPerRequest' | 'commandTimeout' | 'socketTimeout'
>;

/** For callers who must not wait: while Redis is down or silent, commands fail instead of queueing. */
export function connectFailingFast(redisUrl: string): RedisConnection {
  return connect(redisUrl, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 5000,
    socketTimeout: 4000,
  });
}

/** For workers: commands wait until Redis is back. */
export function connectPatiently(redisUrl: string): RedisConnection {
  return connect(redisUrl, { enableOfflineQueue: true, maxRetriesPerRequest: null, socketTimeout: 8000 });
}

/**
 * What every key starts with. In a cluster, the braces keep all keys in one slot, as BullMQ's scripts need.
 * Elsewhere it is BullMQ's default, under which earlier versions queue their jobs.
 */
export function keyPrefix(redisUrl: string): string {
  return modeOf(redisUrl) === 'cluster' ? '{bull}' : 'bull';
}

function connect(redisUrl: string, limits: WaitLimits): RedisConnection {
  const { mode, hosts, username, password, path, parameters, tls } = parseRedisUrl(redisUrl);
  if (tls) outliveRepeatedTlsErrors();
  const options = { ...reconnecting, ...limits, tls };
  switch (mode) {
    case 'single':
      return new Redis(redisUrl, options);
    case 'sentinel':
      return new Redis({
        ...options,
        username,
        password,
        name: path[0],
        db: Number(path[1] ?? 0),
        sentinels: hosts,
        sentinelUsername: parameters.get('sentinelUsername') ?? undefined,
        sentinelPassword: parameters.get('sentinelPassword') ?? undefined,
        sentinelTLS: tls,
        enableTLSForSentinelMode: tls !== undefined,
        sentinelRetryStrategy: retryDelayMs,
        sentinelCommandTimeout: 2000,
        // Otherwise we would stay with an old primary until the sentinels had told it that it is one no longer.
        failoverDetector: true,
      });
    case 'cluster': {
      const { enableOfflineQueue, retryStrategy, ...nodeOptions } = options;
      return new Cluster(hosts, {
        enableOfflineQueue,
        clusterRetryStrategy: retryStrategy,
        // A certificate has the host's name, which the default would replace with its address.
        dnsLookup: (hostname, done) => done(null, hostname),
        redisOptions: { ...nodeOptions, username, password },
      });
    }
  }
}
