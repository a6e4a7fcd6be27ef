import type { Cluster } from '@app/contract';
import { bodyOf, untilPasses, type System } from '../support/index.js';
import { backUp, restore } from './support/backup.js';
import { createReady, deedsOn, leaksOf, needs, reach, reasonsOf, TEST_TIMEOUT_MS } from './support/observe.js';
import { POLICIES } from './support/policies.js';
import { Stage } from './support/stage.js';

let stage: Stage;
let system: System;
let fleet: Record<string, Cluster>;
let writesBeforeRestore: number;
let liftPause: () => Promise<unknown>;

const post = async (path: string, body?: object) => bodyOf(await system.api.post(path, body), 202);
const escalate = ({ id }: Cluster, action: string) =>
  post(`/v1/admin/clusters/${id}/escalations`, { action, reason: 'test' });

/** Takes a backup, lets each cluster move on in a way that the backup does not know, and restores it. */
beforeAll(async () => {
  stage = await Stage.start();
  system = stage.system;
  const { admin } = system.garden;
  const ready = (name: string, fields = {}) => createReady(system, { name, policy: 'patient', ...fields });
  const [same, deleted, rescued, reprieved, failing, reused] = await Promise.all([
    ready('same'),
    ready('deleted'),
    ready('rescued', { policy: 'retaining' }),
    ready('reprieved', { expiresAt: new Date(Date.now() + 3_600_000).toISOString() }),
    ready('failing', { script: 'delete-error', policy: { ...POLICIES.patient, retry: { limit: 0 } } }),
    ready('reused'),
  ]);
  await Promise.all([system.deleteCluster(rescued), system.deleteCluster(failing)]);
  await reach(system, rescued, 'retained');
  await reach(system, failing, needs('deletion_failing'));
  const tenantPause = { scope: 'all', tenant: 'waiting', reason: 'test' };
  const pause = bodyOf(await system.api.post('/v1/admin/pauses', tenantPause), 201);
  const [pending, lived] = await Promise.all(
    ['pending', 'lived'].map((name) => system.createCluster({ name, tenant: 'waiting', policy: 'patient' })),
  );

  const backup = await backUp(system);

  await system.api.delete(`/v1/admin/pauses/${pause.id}`);
  await post(`/v1/clusters/${rescued.id}/restore`);
  bodyOf(await system.api.patch(`/v1/clusters/${reprieved.id}`, { expiresAt: null }), 202);
  for (const cluster of [pending, lived, rescued]) await reach(system, cluster, 'ready');
  for (const cluster of [deleted, reused, lived]) await system.deleteCluster(cluster);
  for (const cluster of [deleted, reused, lived]) await reach(system, cluster, 'deleted');
  const [newer, namesake] = await Promise.all([ready('newer'), ready('reused')]);
  await admin.setScript('failing', 'healthy');
  fleet = { same, deleted, rescued, reprieved, failing, reused, pending, lived, newer, namesake };

  await Promise.all(system.workers.map((worker) => worker.stop()));
  writesBeforeRestore = system.garden.audit.writes().length;
  liftPause = await restore(system, backup, async () => {
    // As if the backup were hours old, so that its deadlines have passed.
    const past = `to_jsonb(to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))`;
    await system.database.query(`
      UPDATE clusters SET expires_at = now(), due_at = now() WHERE name = 'reprieved';
      UPDATE clusters SET deletion = jsonb_set(deletion, '{purgeAt}', ${past}), due_at = now() WHERE name = 'rescued';
      UPDATE clusters SET deletion = jsonb_set(deletion, '{gracePeriodSeconds}', '1'), due_at = now()
        WHERE name = 'failing'`);
  });
  await system.api.delete(`/v1/admin/pauses/${pause.id}`);
}, TEST_TIMEOUT_MS);
afterAll(() => stage?.stop());

it('catches up with the garden under the pause, writes nothing, and lists what waits', async () => {
  const { same, deleted, reused, pending } = fleet;
  for (const cluster of [deleted, reused]) await reach(system, cluster, 'deleted');
  await reach(system, pending, 'ready');
  await untilPasses(async () => {
    const waiting = await system.api.listAll<Cluster>('/v1/clusters?attention=paused');
    expect(waiting.map(({ name }) => name).sort()).toEqual(['failing', 'lived', 'reprieved', 'rescued']);
  });
  const unmanaged = await system.api.listAll('/v1/admin/unmanaged');
  expect(unmanaged.map(({ name }) => name).sort()).toEqual(['newer', 'reused']);
  expect(await reasonsOf(system, same)).toContain('creation_requested');
  expect(system.garden.audit.writes()).toHaveLength(writesBeforeRestore);
});

it('harms no cluster once the review is done and the pause is lifted', async () => {
  const { same, rescued, reprieved, failing, pending, lived, newer, namesake } = fleet;
  await escalate(rescued, 'restore');
  bodyOf(await system.api.patch(`/v1/clusters/${reprieved.id}`, { expiresAt: null }), 202);
  await system.deleteCluster(lived);
  const adoption = { shoots: [{ name: 'newer' }, { name: 'reused' }], policy: 'patient' };
  const adopted = bodyOf(await system.api.post('/v1/admin/adoptions', adoption), 200).items.map(
    ({ cluster }: { cluster: Cluster }) => cluster,
  );
  await liftPause();

  // Its credential was fixed after the backup, which the last retry finds out.
  await reach(system, failing, 'deleted');
  expect([deedsOn(system, failing).forces, await leaksOf(system, failing)]).toEqual([0, []]);
  await reach(system, lived, 'deleted');
  expect(deedsOn(system, lived).creates).toBe(1);
  for (const cluster of [same, rescued, reprieved, pending]) {
    await reach(system, cluster, ({ state, attention }) => state === 'ready' && !attention);
    expect(deedsOn(system, cluster)).toEqual({ creates: 1, deletes: 0, forces: 0 });
  }
  expect(adopted.map(({ shoot }: Cluster) => shoot?.uid)).toEqual([newer.shoot?.uid, namesake.shoot?.uid]);
  await system.deleteCluster(adopted[0]);
  await reach(system, adopted[0], 'deleted');
  expect((await system.garden.admin.getShoot('reused'))?.metadata.deletionTimestamp).toBeUndefined();
});
