import { untilPasses } from '../../support/index.js';
import { FINALIZER, useScene } from './scene.js';

const scene = useScene({ workers: 0 });
const FOREIGN = 'example.org/backup';
const finalizersOf = async (cluster: any) => (await scene.shoot(cluster))?.metadata.finalizers;

async function switchTo(strategy: string) {
  await Promise.all(scene.system.workers.map((worker) => worker.stop()));
  await scene.system.addWorker({ SHOOTKEEPER_FINALIZER: strategy });
}

/** One cluster that stays, and one whose deletion is under way. Another controller has a finalizer on both. */
async function cohort() {
  const [resting, leaving] = await Promise.all([1, 2].map(() => scene.system.createReadyCluster({ script: 'manual' })));
  for (const cluster of [resting, leaving]) {
    await untilPasses(async () => {
      const { resourceVersion, finalizers } = (await scene.shoot(cluster)).metadata;
      await scene.kubectl.patchShoot(cluster.name, {
        metadata: { resourceVersion, finalizers: [...finalizers, FOREIGN] },
      });
    });
  }
  await scene.started(await scene.system.deleteCluster(leaving));
  return { resting, leaving };
}

async function finish(leaving: any) {
  await scene.kubectl.finishDeletion(leaving.name);
  await untilPasses(async () => expect(await finalizersOf(leaving)).toEqual([FOREIGN]));
  await scene.kubectl.patchShoot(leaving.name, { metadata: { finalizers: [] } });
  await scene.system.waitFor(leaving, 'deleted');
}

it('switches between strategies in every direction, also for Shoots that are being deleted', async () => {
  const [first, ...later] = ['merge-patch', 'apply', 'off', 'merge-patch', 'off', 'apply', 'merge-patch'];
  await switchTo(first);
  for (const strategy of later) {
    const { resting, leaving } = await cohort();
    await switchTo(strategy);

    const expected = ['gardener', FOREIGN, ...(strategy === 'off' ? [] : [FINALIZER])];
    await untilPasses(async () => expect((await finalizersOf(resting)).toSorted()).toEqual(expected.toSorted()));
    await finish(leaving);
  }
});

it('applies under a field manager of its own, and never brings a deleted Shoot back', async () => {
  const { system, kubectl } = scene;
  await switchTo('apply');
  const kept = await system.createReadyCluster();
  await scene.ended(await scene.patch(kept, { labels: { written: 'later' } }));
  const { finalizers, managedFields } = (await scene.shoot(kept)).metadata;
  expect(finalizers).toContain(FINALIZER);
  expect(managedFields).toContainEqual(
    expect.objectContaining({ manager: 'shootkeeper/finalizer', operation: 'Apply' }),
  );

  system.garden.intercept(async ({ name, verb }) => {
    if (name !== 'vanishes' || verb !== 'patch' || !(await kubectl.getShoot(name))) return;
    await kubectl.deleteShoot(name);
    await kubectl.waitUntilGone(name);
  });
  const vanishing = await system.createCluster({ name: 'vanishes', script: 'unscheduled' });
  await system.waitFor(vanishing, 'deleted');

  expect(
    system.garden.audit
      .for('vanishes')
      .filter(({ verb }) => verb !== 'get')
      .map(({ verb, code }) => `${verb} ${code}`),
  ).toEqual(['create 201', 'patch 409']);
  expect(await scene.shoot(vanishing)).toBeUndefined();
});
