import { timestamp } from '../../apps/devstack/src/garden/index.js';
import { eventually, type System } from '../support/index.js';
import * as faults from './support/faults.js';
import { createReady, deedsOn, reach, TEST_TIMEOUT_MS } from './support/observe.js';
import { Stage } from './support/stage.js';
import { throughFault } from './support/through-fault.js';

let stage: Stage;
let system: System;

beforeAll(async () => {
  stage = await Stage.start();
  system = stage.system;
}, TEST_TIMEOUT_MS);
afterAll(() => stage?.stop());

/** A deletion that Gardener keeps trying, with a listed error. Only its grace period stands before force. */
async function aFailingDeletion(name: string) {
  const cluster = await createReady(system, { name, policy: 'patient', script: 'manual' });
  await system.deleteCluster(cluster);
  const { metadata } = await system.garden.admin.waitForShoot(name, (shoot) => shoot.metadata.deletionTimestamp);
  const [description, lastUpdateTime] = ['pods are left', timestamp()];
  await system.garden.admin.patchStatus(name, {
    observedGeneration: metadata.generation,
    retryCycleStartTime: new Date(Date.parse(lastUpdateTime) - 1000).toISOString().replace('.000', ''),
    lastOperation: { type: 'Delete', state: 'Error', progress: 20, description, lastUpdateTime },
    lastErrors: [{ taskID: 'Cleaning', description, codes: ['ERR_CLEANUP_CLUSTER_RESOURCES'], lastUpdateTime }],
  });
  return reach(system, cluster, ({ deletion }) => deletion?.nextStep?.action === 'force');
}

it(
  'catches up on the events that an expired watch never delivered, a Shoot that went unseen included',
  async () => {
    const unseen = await createReady(system, { name: 'unseen', policy: 'patient' });
    await throughFault(stage, faults.watchExpired, async () => {
      const { admin } = system.garden;
      await admin.deleteShoot('unseen');
      await admin.waitForShoot('unseen', ({ metadata }) => !metadata.finalizers?.includes('gardener'));
      await admin.patchShoot('unseen', { metadata: { finalizers: [] } });
      await admin.waitUntilGone('unseen');
    });
    await reach(system, unseen, 'deleted');
  },
  TEST_TIMEOUT_MS,
);

it(
  'replaces a watch that goes silent, and meanwhile does not force on an error that only its cache still has',
  async () => {
    const healed = await aFailingDeletion('healed');
    await throughFault(stage, faults.watchSilent, async () => {
      await system.garden.admin.patchStatus('healed', { lastErrors: null, lastOperation: { state: 'Processing' } });
      await system.deleteCluster(healed, 1);
      await eventually(async () => (await system.cluster(healed)).shoot?.lastErrors.length === 0);
    });
    expect(await system.cluster(healed)).toMatchObject({ state: 'deleting', deletion: { forcedAt: null } });
    expect(deedsOn(system, healed).forces).toBe(0);
  },
  TEST_TIMEOUT_MS,
);
