import { errorMonitor, once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Queues } from '@app/queue';
import type { Redis } from 'ioredis';
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { connectFailingFast } from '../../../libs/queue/src/connection.js';
import { outputOf, shootkeeper } from '../../cli/shootkeeper.js';
import { listen } from '../../events/clients.js';
import { bodyOf, createEmptyDatabase, eventually, untilPasses } from '../../support/index.js';
import { TEST_TIMEOUT_MS } from '../support/observe.js';
import { Stage } from '../support/stage.js';
import { throughFault } from '../support/through-fault.js';
import { type Certificate, issueCertificate } from './certificates.js';
import { useCleanup } from './cleanup.js';
import { psql, startPgBouncer, startPrimary } from './postgres-servers.js';
import { REDIS_PASSWORD, startRedisCluster, startSecureRedis } from './redis-servers.js';

const keep = useCleanup();
let certificate: Certificate;
let cluster: Awaited<ReturnType<typeof startRedisCluster>>;
let stage: Stage;

beforeAll(async () => {
  certificate = await issueCertificate('IP:127.0.0.1');
  const [server, redis] = await Promise.all([startPrimary().then(keep), startRedisCluster(certificate).then(keep)]);
  cluster = redis;
  await psql(
    server.url,
    `CREATE ROLE keeper LOGIN PASSWORD 'hunter2'`,
    `ALTER ROLE keeper SET timezone = 'Asia/Tokyo'`,
  );
  const { url, query } = await createEmptyDatabase(server.url);
  await query('DROP SCHEMA public; CREATE SCHEMA fleet AUTHORIZATION keeper');
  const bouncer = keep(await startPgBouncer(server, 'keeper', 'hunter2'));
  const DATABASE_URL = `${bouncer.address}${new URL(url).pathname}?pgbouncer=true&schema=fleet`;
  await outputOf(shootkeeper('migrate', { env: { DATABASE_URL } }));
  stage = await Stage.start({ apis: 1, workers: 1, env: { DATABASE_URL, REDIS_URL: cluster.url } });
  keep({ close: () => stage.stop() });
  Object.assign(stage.system.secrets, { "Redis's password": REDIS_PASSWORD, "PostgreSQL's password": 'hunter2' });
}, TEST_TIMEOUT_MS);

describe('behind PgBouncer, in a schema of its own, with a Redis cluster that demands TLS and a password', () => {
  it.concurrent('creates, deletes, forces and restores', () => throughFault(stage, async () => ({})), TEST_TIMEOUT_MS);

  it.concurrent('repeats a keyed create, and serves events, metrics and Bull Board', async () => {
    const { api } = stage.system;
    const create = async () =>
      bodyOf(
        await api.post(
          '/v1/clusters',
          { name: 'keyed', spec: workerlessSpec() },
          { headers: { 'idempotency-key': 'k' } },
        ),
        202,
      );
    const { id } = await create();
    expect((await create()).id).toBe(id);
    const stream = await listen(`${api.url}/v1/events`, stage.system.token, '0');
    await eventually(() => stream.events.some(({ data }) => data.clusterId === id)).finally(stream.close);
    expect(bodyOf(await api.get('/metrics'), 200)).toMatch(/^shootkeeper_queue_jobs\{/m);
    expect(bodyOf(await api.get('/admin/queues/api/queues'), 200).queues).not.toEqual([]);
  });

  it.concurrent('satisfies doctor', () => outputOf(shootkeeper('doctor', { env: stage.system.env })).then(() => {}));
});

it.concurrent.each([
  ['wrong_mode', 'a node of a cluster, taken for a single server', () => cluster.nodes[0].url],
  ['tls_failed', 'a server whose CA is not given', () => cluster.nodes[0].url.split('?')[0]],
  ['login_refused', 'a wrong password', () => cluster.nodes[0].url.replace('word', 'port')],
  ['login_refused', "a cluster's wrong password", () => cluster.url.replace('word', 'port')],
  ['unreachable', 'a server with TLS, asked without', () => cluster.nodes[0].url.replace('rediss', 'redis')],
])('Redis is reported as %s for %s', async (kind, _case, url) => {
  await expect(keep(new Queues(url())).ping()).rejects.toMatchObject({ kind });
});

it('uses a Redis that demands a client certificate, and says how when none is given', async () => {
  const redis = keep(await startSecureRedis(certificate));
  await redis.cli('CONFIG SET tls-auth-clients yes');
  await expect(keep(new Queues(redis.url)).ping()).rejects.toMatchObject({
    remedy: expect.stringContaining('add sslcert and sslkey'),
  });
  const queues = keep(new Queues(`${redis.url}&sslcert=${certificate.cert}&sslkey=${certificate.key}`));
  await expect(untilPasses(() => queues.ping())).resolves.toBeUndefined();
});

it('outlives the second error of a connection to Redis that is ended during its TLS handshake', async () => {
  const relay = keep(createServer({ allowHalfOpen: true }).listen(0, '127.0.0.1'));
  await once(relay, 'listening');
  const redis = connectFailingFast(`rediss://127.0.0.1:${(relay.address() as AddressInfo).port}`) as Redis;
  redis.on('error', () => {});
  keep({ close: () => redis.disconnect() });
  const [client] = await once(relay, 'connection');
  const [hello] = await once(client, 'data');
  const errors: unknown[] = [];
  // Unlike a listener for `error`, this one does not keep an error from being thrown.
  redis.stream.on(errorMonitor, ({ code }) => errors.push(code));
  await once(redis.stream.end(), 'finish');

  // The relay passes on Redis's certificate and its complaint about the early end in one piece.
  client.end(await buffer(connect(cluster.nodes[0].port, '127.0.0.1').end(hello)));

  await eventually(() => errors.length === 2);
  expect(errors).toEqual(['SELF_SIGNED_CERT_IN_CHAIN', 'ERR_SSL_TLSV1_ALERT_DECODE_ERROR']);
});
