import { gatherEvidence } from '../support/gather-evidence.js';
import { startSystem, type System } from '../support/index.js';
import { findViolations } from '../support/witness.js';

let system: System;
beforeAll(async () => {
  system = await startSystem();
});
afterAll(() => system?.stop());

const quickly = { grace: { defaultSeconds: 1 }, retry: { limit: 0, afterSeconds: 0 }, force: { settleSeconds: 1 } };

it('creates a Shoot and deletes it gracefully', async () => {
  const cluster = await system.createReadyCluster();
  expect((await system.garden.admin.getShoot(cluster.name))?.metadata.uid).toBe(cluster.shoot?.uid);

  await system.deleteCluster(cluster);
  await system.waitFor(cluster, 'deleted');

  expect(await system.garden.admin.getShoot(cluster.name)).toBeUndefined();
  const states = new Set((await system.transitions(cluster)).map(({ to }) => to));
  expect([...states]).toEqual(['pending', 'provisioning', 'ready', 'deleting', 'deleted']);
});

it('forces a deletion that keeps failing, and the witness judges that very write', async () => {
  const cluster = await system.createReadyCluster({ script: 'delete-error:ERR_INFRA_DEPENDENCIES', policy: quickly });
  await system.deleteCluster(cluster);
  await system.waitFor(cluster, 'deleted');

  const evidence = await gatherEvidence(system);
  expect(findViolations(evidence)).toEqual([]);

  const writes = evidence.writes.map((write) => ({
    ...write,
    before: write.before && { ...write.before, status: {} },
  }));
  expect(findViolations({ ...evidence, writes })).toContainEqual({
    check: 'forcesWithoutCause',
    detail: expect.stringContaining(cluster.name),
  });
});

it('explains a wait that times out', async () => {
  const cluster = await system.createReadyCluster();
  await expect(system.waitFor(cluster, 'deleted', { timeoutMs: 0 })).rejects.toThrow(
    /never reached: deleted[^]*"state": "ready"[^]*provisioning -> ready[^]*worker-2:/,
  );
});
