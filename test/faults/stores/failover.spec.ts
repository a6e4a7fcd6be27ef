import type { Postgres } from '../../../apps/devstack/src/programs/index.js';
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { shootkeeper } from '../../cli/shootkeeper.js';
import { bodyOf, createDatabase, eventually, type System, untilPasses } from '../../support/index.js';
import { reach, readinessOf, TEST_TIMEOUT_MS } from '../support/observe.js';
import { Stage } from '../support/stage.js';
import { throughFault } from '../support/through-fault.js';
import { issueCertificate } from './certificates.js';
import { useCleanup } from './cleanup.js';
import { psql, serveTls, startMovableAddress, startPrimary, startReplica } from './postgres-servers.js';
import { startSentinelGroup } from './redis-servers.js';

const keep = useCleanup();
let primary: Postgres;
let replica: Postgres;
let address: Awaited<ReturnType<typeof startMovableAddress>>;
let redis: Awaited<ReturnType<typeof startSentinelGroup>>;
let stage: Stage;
let system: System;

beforeAll(async () => {
  const certificate = await issueCertificate('IP:127.0.0.1');
  [primary, redis] = await Promise.all([startPrimary().then(keep), startSentinelGroup(certificate).then(keep)]);
  await serveTls(primary, certificate);
  const { pathname } = new URL((await createDatabase(primary.url)).url);
  replica = keep(await startReplica(primary));
  address = keep(await startMovableAddress(primary.port));
  const DATABASE_URL = `postgresql://postgres@127.0.0.1:${address.port}${pathname}?sslmode=verify-ca&sslrootcert=${certificate.ca}`;
  stage = await Stage.start({ apis: 1, workers: 1, env: { DATABASE_URL, REDIS_URL: redis.url } });
  keep({ close: () => stage.stop() });
  system = stage.system;
}, TEST_TIMEOUT_MS);

/** `statuses` are the api's and the worker's. */
async function expectReported(cause: string, labels: string, statuses: number[]) {
  await untilPasses(async () => {
    const answers = await readinessOf(system);
    expect(answers.map(({ status }) => status)).toEqual(statuses);
    for (const { body } of answers) expect(body.detail).toContain(cause);
  });
  const metrics = await system.clientOf(system.workers[0]).get('/metrics');
  expect(metrics.body).toContain(`shootkeeper_store_fault{role="worker",${labels}} 1`);
  const { code, stdout } = await shootkeeper('doctor', { env: system.env });
  expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining(cause) });
}

it(
  'follows a promoted replica of PostgreSQL while the old primary stays up read-only',
  async () => {
    const failOver = async () => {
      await psql(primary.url, 'ALTER SYSTEM SET default_transaction_read_only = on', 'SELECT pg_reload_conf()');
      await expectReported('PostgreSQL is read-only', 'store="postgresql",cause="read_only"', [503, 503]);
      const position = await psql(primary.url, 'SELECT pg_current_wal_lsn()');
      await eventually(
        async () => (await psql(replica.url, `SELECT pg_last_wal_replay_lsn() >= '${position}'`)) === 't',
      );
      await psql(replica.url, 'SELECT pg_promote()');
      address.moveTo(replica.port);
      return {};
    };
    await throughFault(stage, failOver, async (prefix) => {
      const request = { name: `${prefix}keyed`, spec: workerlessSpec() };
      const create = async () =>
        bodyOf(await system.api.post('/v1/clusters', request, { headers: { 'idempotency-key': 'k' } }), 202);
      await eventually(async () => system.garden.audit.writes((await create()).name).length > 0, { timeoutMs: 15_000 });
    });
  },
  TEST_TIMEOUT_MS,
);

it(
  'accepts requests while Redis is out of memory, says so, and carries them out afterwards',
  async () => {
    const setLimit = (bytes: number) =>
      Promise.all([redis.primary, redis.replica].map(({ cli }) => cli(`CONFIG SET maxmemory ${bytes}`)));
    await setLimit(1);
    const accepted = await system.createCluster();
    await expectReported('Redis is out of memory', 'store="redis",cause="out_of_memory"', [200, 503]).finally(() =>
      setLimit(0),
    );
    await reach(system, accepted, 'ready');
    await system.waitUntilReady();
  },
  TEST_TIMEOUT_MS,
);

it(
  'follows Sentinel to the replica when the primary of Redis dies',
  async () => {
    await throughFault(stage, () => redis.primary.kill().then(() => ({})));
    expect(await redis.sentinel.cli('SENTINEL get-master-addr-by-name fleet')).toContain(String(redis.replica.port));
  },
  TEST_TIMEOUT_MS,
);
