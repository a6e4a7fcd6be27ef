import { runProgram, shootkeeperCommand } from '../../apps/devstack/src/programs/index.js';
import { bodyOf, eventually, startSystem, untilPasses, type System } from '../support/index.js';
import * as faults from './support/faults.js';
import { committed, createReady, deedsOn, isHeldUpByGarden, reach, readinessOf } from './support/observe.js';
import { TEST_TIMEOUT_MS, throttleWorker } from './support/observe.js';
import { storePolicies } from './support/policies.js';
import { Stage } from './support/stage.js';
import { throughFault } from './support/through-fault.js';

let stage: Stage;
let system: System;

beforeAll(async () => {
  stage = await Stage.start();
  system = stage.system;
  await stage.anotherGarden();
}, TEST_TIMEOUT_MS);
afterAll(() => stage?.stop());

async function expectStoppedForAnotherGarden() {
  await untilPasses(async () => {
    for (const { status, body } of await readinessOf(system)) {
      expect([status, body.detail]).toEqual([503, expect.stringContaining('shootkeeper accept-garden')]);
    }
  });
}

/** Readiness lists one Shoot to see whether Gardener answers, and nothing is decided by that Shoot. */
async function requestsAboutShootsInTheOtherGarden() {
  const { entries } = (await stage.anotherGarden()).audit;
  return entries.filter(({ resource, url }) => resource === 'shoots' && !url.endsWith('/shoots?limit=1'));
}

async function removeEveryShoot() {
  const { admin } = system.garden;
  const remove = async (name: string) => {
    await admin.setScript(name, 'manual');
    await admin.deleteShoot(name);
    await admin.finishDeletion(name);
    await admin.patchShoot(name, { metadata: { finalizers: [] } });
  };
  await Promise.all((await admin.listShoots()).map(({ metadata }) => remove(metadata.name)));
}

it(
  'goes on with new credentials when the kubeconfig is rotated',
  () => throughFault(stage, faults.kubeconfigRotated),
  TEST_TIMEOUT_MS,
);

it(
  "stops, and reports not ready, while the kubeconfig is another garden's",
  async () => {
    await throughFault(stage, faults.kubeconfigSwapped, async (prefix) => {
      await expectStoppedForAnotherGarden();
      await reach(system, await system.createCluster({ name: `${prefix}meanwhile` }), isHeldUpByGarden);
    });
    expect(await requestsAboutShootsInTheOtherGarden()).toEqual([]);
  },
  TEST_TIMEOUT_MS,
);

it(
  'does not send to another garden a create that was waiting for the rate limit during the swap',
  async () => {
    system.workers[1].freeze();
    const endThrottling = await throttleWorker(system);
    const waiting = await system.createCluster({ name: 'waiting' });
    await committed(system, [waiting]);

    const { end } = await faults.kubeconfigSwapped(stage);
    try {
      // Requests leave in order, and this worker's look at the namespace comes after the create.
      await eventually(async () => (await readinessOf(system, [system.workers[0]]))[0].body.detail.includes('uid'));
      system.workers[1].resume();
      await expectStoppedForAnotherGarden();
      await reach(system, waiting, (cluster) => isHeldUpByGarden(cluster) || cluster.state !== 'pending');
      expect(await requestsAboutShootsInTheOtherGarden()).toEqual([]);
    } finally {
      system.workers[1].resume();
      endThrottling();
      await end!();
    }
    await reach(system, waiting, 'ready');
    expect(deedsOn(system, waiting).creates).toBe(1);
  },
  TEST_TIMEOUT_MS,
);

it(
  "shares a namespace with a second installation, and neither touches the other's Shoots",
  async () => {
    const second = await startSystem({ sharedGarden: system.garden, workers: 1 });
    try {
      await storePolicies(second);
      const theirs = await createReady(second, { name: 'theirs', policy: 'patient', script: 'delete-error' });
      await second.deleteCluster(theirs);
      await throughFault(
        stage,
        () => ({}),
        async (prefix) => {
          const name = `${prefix}bystander`;
          const twin = await reach(second, await second.createCluster({ name }), 'failed');
          expect(twin.operation?.error?.code).toBe('name_taken');
          await second.deleteCluster(twin);
          await reach(second, twin, 'deleted');
          const { items } = bodyOf(await second.api.post('/v1/admin/adoptions', { shoots: [{ name }] }), 200);
          expect(items[0].error.code).toBe('managed_elsewhere');
        },
      );
      for (const each of [system, second]) expect(await each.api.listAll('/v1/admin/unmanaged')).toEqual([]);
      for (const { user, name } of system.garden.audit.writes()) {
        expect(user).toBe((name === 'theirs' ? second : system).gardenUser.name);
      }
      expect((await second.cluster(theirs)).state).toBe('deleting');
    } finally {
      await second.stop();
    }
  },
  TEST_TIMEOUT_MS,
);

it(
  'works in the other garden once an admin accepts it, and only then takes its Shoots for gone',
  async () => {
    const { admin } = await stage.anotherGarden();
    const left = await createReady(system, { name: 'left' });
    await faults.kubeconfigSwapped(stage);
    await expectStoppedForAnotherGarden();
    const moved = await reach(system, await system.createCluster({ name: 'moved' }), isHeldUpByGarden);
    expect(await system.api.listAll('/v1/clusters?name=left&state=ready')).toHaveLength(1);

    // The old garden has gone for good. Otherwise the witness would rightly find its Shoots left behind.
    await removeEveryShoot();
    const args = [shootkeeperCommand(), 'accept-garden', system.namespace, '--yes'];
    await runProgram({ command: process.execPath, args, env: system.env });
    await system.waitUntilReady();
    await reach(system, left, 'deleted');
    expect((await reach(system, moved, 'ready')).shoot?.uid).toBe((await admin.getShoot('moved'))?.metadata.uid);
  },
  TEST_TIMEOUT_MS,
);
