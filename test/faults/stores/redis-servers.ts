import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram, startProgram } from '../../../apps/devstack/src/programs/index.js';
import { eventually, freePort, scratchDir } from '../../support/index.js';
import type { Certificate } from './certificates.js';

export const REDIS_PASSWORD = 'p@ss/word';
const login = `:${encodeURIComponent(REDIS_PASSWORD)}@`;

/** A server that demands TLS and a password. `command` may be `redis-sentinel`. */
export async function startSecureRedis({ ca, cert, key }: Certificate, settings = '', command = 'redis-server') {
  const [dir, port] = [await scratchDir(), await freePort()];
  const config = `bind 127.0.0.1
port 0
tls-port ${port}
tls-cert-file ${cert}
tls-key-file ${key}
tls-ca-cert-file ${ca}
tls-auth-clients no
tls-replication yes
requirepass ${REDIS_PASSWORD}
${command === 'redis-server' ? `save ""\nmasterauth ${REDIS_PASSWORD}\nrepl-diskless-sync-delay 0` : ''}
${settings}
`;
  await writeFile(join(dir, 'redis.conf'), config);
  const secure = ['--tls', '--cacert', ca, '--no-auth-warning', '-a', REDIS_PASSWORD, '-p', String(port)];
  const cli = (line: string) => runProgram({ command: 'redis-cli', args: [...secure, ...line.split(' ')] });
  const ready = async () => (await cli('PING')).includes('PONG');
  const program = await startProgram({ command, args: [join(dir, 'redis.conf')], cwd: dir, ready });
  const host = `127.0.0.1:${port}`;
  return { port, host, url: `rediss://${login}${host}?sslrootcert=${ca}`, cli, kill: () => program.kill() };
}

/** Three primaries, each with a third of the slots. */
export async function startRedisCluster(certificate: Certificate) {
  const start = async () =>
    startSecureRedis(certificate, `cluster-enabled yes\ntls-cluster yes\ncluster-port ${await freePort()}`);
  const nodes = await Promise.all([start(), start(), start()]);
  const hosts = nodes.map(({ host }) => host);
  await nodes[0].cli(`--cluster create ${hosts.join(' ')} --cluster-yes`);
  for (const { cli } of nodes) await eventually(async () => (await cli('CLUSTER INFO')).includes('cluster_state:ok'));
  const url = `rediss+cluster://${login}${hosts.join()}?sslrootcert=${certificate.ca}`;
  return { url, nodes, kill: () => Promise.all(nodes.map((node) => node.kill())) };
}

/** A primary, a replica, and a sentinel that knows both. The URL also lists a sentinel that is down. */
export async function startSentinelGroup(certificate: Certificate) {
  const primary = await startSecureRedis(certificate);
  const replica = await startSecureRedis(certificate, `replicaof 127.0.0.1 ${primary.port}`);
  await eventually(async () => (await primary.cli('INFO replication')).includes('state=online'));
  const watching = `sentinel monitor fleet 127.0.0.1 ${primary.port} 1
sentinel auth-pass fleet ${REDIS_PASSWORD}
sentinel down-after-milliseconds fleet 2000
sentinel failover-timeout fleet 5000`;
  const sentinel = await startSecureRedis(certificate, watching, 'redis-sentinel');
  const query = new URLSearchParams({ sslrootcert: certificate.ca, sentinelPassword: REDIS_PASSWORD });
  const url = `rediss+sentinel://${login}127.0.0.1:${await freePort()},${sentinel.host}/fleet?${query}`;
  return {
    url,
    primary,
    replica,
    sentinel,
    kill: () => Promise.all([primary, replica, sentinel].map((each) => each.kill())),
  };
}
