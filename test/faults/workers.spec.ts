import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import pg from 'pg';
import { bodyOf, eventually, untilPasses, type System } from '../support/index.js';
import { hasForceAnnotation } from '../support/witness/evidence.js';
import * as faults from './support/faults.js';
import { committed, createReady, deedsOn, holdWrites, leaksOf, needs, reach, reasonsOf } from './support/observe.js';
import { TEST_TIMEOUT_MS, throttleWorker } from './support/observe.js';
import { restartWith } from './support/preload.js';
import { Stage } from './support/stage.js';
import { throughFault } from './support/through-fault.js';

const HOUR_MS = 3_600_000;

let stage: Stage;
let system: System;

beforeAll(async () => {
  stage = await Stage.start();
  system = stage.system;
}, TEST_TIMEOUT_MS);
afterEach(() => system?.workers.forEach((worker) => worker.resume()));
afterAll(() => stage?.stop());

function leaveWorkTo(index: number) {
  system.workers[1 - index].freeze();
  system.workers[index].resume();
}

/** Adds copies of a cluster's job that nothing merges, and resolves once all have run. */
function deliverCopies({ id }: { id: string }) {
  return faults.withRedis(system, async (connection) => {
    for (const name of ['deprovisioning', 'provisioning']) {
      const queue = new Queue(name, { connection });
      const jobs = await queue.addBulk(Array(6).fill({ name: 'pass', data: { clusterId: id } }));
      for (const job of jobs) await eventually(async () => !['waiting', 'active'].includes(await job.getState()));
      await queue.close();
    }
  });
}

it.each([
  ['a worker is killed', faults.workerKilled],
  ['an api is killed', faults.apiKilled],
  ['a worker is frozen past its lease', faults.workerFrozen],
])('finishes all work when %s', (_name, fault) => throughFault(stage, fault), TEST_TIMEOUT_MS);

it(
  'sends nothing that a worker decided before it was frozen, once another has taken over',
  async () => {
    const restored = await createReady(system, { name: 'restored', policy: 'patient' });
    leaveWorkTo(0);
    const endThrottling = await throttleWorker(system);
    const brief = await system.createCluster({ name: 'brief', policy: 'patient' });
    await system.deleteCluster(restored);
    await committed(system, [brief, restored]);

    system.workers[0].freeze();
    endThrottling();
    leaveWorkTo(1);
    bodyOf(await system.api.post(`/v1/clusters/${restored.id}/restore`), 202);
    await reach(system, brief, 'ready');
    await system.deleteCluster(brief);
    await reach(system, brief, 'deleted');
    await reach(system, restored, ({ operation }) => operation?.status === 'succeeded');
    const histories = () => Promise.all([brief, restored].map((cluster) => system.transitions(cluster)));
    const before = await histories();

    // Requests leave in order, so the old ones have had their turn once this one is through.
    leaveWorkTo(0);
    await createReady(system, { name: 'afterwards' });
    expect(await histories()).toEqual(before);
    expect(deedsOn(system, brief)).toEqual({ creates: 1, deletes: 1, forces: 0 });
    const { metadata } = (await system.garden.admin.getShoot('restored'))!;
    expect(metadata.deletionTimestamp).toBeUndefined();
    expect(metadata.annotations).not.toHaveProperty(['confirmation.gardener.cloud/deletion']);
  },
  TEST_TIMEOUT_MS,
);

it(
  'deletes a Shoot whose create lands after its worker froze and its cluster was closed',
  async () => {
    leaveWorkTo(0);
    const hold = holdWrites(system, ({ verb, name }) => verb === 'create' && name === 'late');
    const late = await system.createCluster({ name: 'late', policy: 'patient' });
    await hold.reached();
    system.workers[0].freeze();
    await system.deleteCluster(late);
    leaveWorkTo(1);
    await reach(system, late, 'deleted');

    hold.release();
    system.workers[0].resume();
    await eventually(async () => (await reasonsOf(system, late)).includes('late_create'));
    await reach(system, late, 'deleted');
    expect(await system.garden.admin.getShoot('late')).toBeUndefined();
  },
  TEST_TIMEOUT_MS,
);

it(
  'takes the locks away from a worker that is frozen inside a transaction',
  async () => {
    const cluster = await createReady(system, { name: 'locked', policy: 'patient' });
    leaveWorkTo(0);
    const blocker = new pg.Client({ connectionString: system.database.url });
    await blocker.connect();
    try {
      // The worker counts the deletion under its budget's lock, and stops at this table with that lock in hand.
      await blocker.query('BEGIN; LOCK TABLE budget_uses');
      await system.deleteCluster(cluster);
      const waiting = `SELECT FROM pg_locks WHERE relation = 'budget_uses'::regclass AND NOT granted`;
      await eventually(async () => (await blocker.query(waiting)).rowCount! > 0);
      leaveWorkTo(1);
    } finally {
      await blocker.end();
    }
    await reach(system, cluster, 'deleted');

    leaveWorkTo(0);
    await createReady(system, { name: 'unlocked' });
    expect(await system.database.query('SELECT FROM budget_uses WHERE cluster_id = $1', [cluster.id])).toHaveLength(1);
  },
  TEST_TIMEOUT_MS,
);

it(
  'deletes and forces once when the same job reaches both workers, and again after it has ended',
  async () => {
    const cluster = await createReady(system, { name: 'repeated', policy: 'hasty', script: 'delete-error' });
    const holds = [
      holdWrites(system, ({ name, verb }) => name === 'repeated' && verb === 'delete'),
      holdWrites(system, ({ name, body }) => name === 'repeated' && hasForceAnnotation(body)),
    ];
    await system.deleteCluster(cluster);
    for (const hold of holds) {
      await hold.reached();
      // The write is let go before its worker gives up on it, however slowly the copies run.
      const delivered = deliverCopies(cluster);
      await Promise.race([delivered, sleep(3000)]);
      hold.release();
      await delivered;
    }
    await reach(system, cluster, 'deleted');
    const history = await system.transitions(cluster);
    const writes = system.garden.audit.writes('repeated');

    await deliverCopies(cluster);
    expect(await system.transitions(cluster)).toEqual(history);
    expect(system.garden.audit.writes('repeated')).toEqual(writes);
    expect(deedsOn(system, cluster)).toEqual({ creates: 1, deletes: 1, forces: 1 });
    const once = ['delete_sent', 'force_committed', 'listed_error_persisted', 'shoot_gone'];
    expect(history.map(({ reason }) => reason).filter((reason) => once.includes(reason))).toEqual(once);
    expect(await leaksOf(system, cluster)).toHaveLength(1);
  },
  TEST_TIMEOUT_MS,
);

it(
  "expires, purges and forces nothing early when a worker's clock is a day ahead",
  async () => {
    await restartWith(system.workers[0], 'clock-ahead.mjs');
    await system.waitUntilReady();
    await untilPasses(() => {
      const { time } = JSON.parse(system.workers[0].tail(1));
      expect(Date.parse(time)).toBeGreaterThan(Date.now() + 23 * HOUR_MS);
    });

    leaveWorkTo(0);
    const [expiring, retained, failing] = await Promise.all([
      createReady(system, { name: 'expiring', expiresAt: new Date(Date.now() + HOUR_MS).toISOString() }),
      createReady(system, { name: 'retained', policy: 'retaining' }),
      createReady(system, { name: 'failing', policy: 'patient', script: 'delete-error' }),
    ]);
    await Promise.all([system.deleteCluster(retained), system.deleteCluster(failing)]);
    await reach(system, retained, 'retained');
    await reach(system, failing, needs('deletion_failing'));

    // Leases and due times must also hold between two workers whose clocks disagree.
    system.workers[1].resume();
    await throughFault(stage, () => ({}));
    const clusters = await Promise.all([expiring, retained, failing].map((cluster) => system.cluster(cluster)));
    expect(clusters.map(({ state }) => state)).toEqual(['ready', 'retained', 'deleting']);
    for (const { at } of await system.transitions(failing)) expect(Date.parse(at)).toBeLessThan(Date.now() + HOUR_MS);
  },
  TEST_TIMEOUT_MS,
);
