import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually, untilPasses } from '../../support/index.js';
import { FINALIZER, hasty, useScene } from './scene.js';

const scene = useScene();
const keeping = (retentionSeconds = 3600) => hasty({ retentionSeconds });
// On the 29th of February, so that they fire only when a test says so.
const schedules = [{ start: '0 20 29 2 *', end: '0 8 29 2 *', location: 'Europe/Berlin' }];
const scheduled = { ...workerlessSpec(), hibernation: { schedules } };
const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();

describe('hibernate and wake', () => {
  it.concurrent('are operations, and asking twice makes one', async () => {
    const cluster = await scene.system.createReadyCluster();
    const first = await scene.ask(cluster, 'hibernate');
    expect((await scene.ask(cluster, 'hibernate')).operation.id).toBe(first.operation.id);
    expect(await scene.ended(first)).toMatchObject({ type: 'hibernate', status: 'succeeded' });
    expect((await scene.shoot(cluster)).status.hibernated).toBe(true);

    expect(await scene.ended(await scene.ask(cluster, 'wake'))).toMatchObject({ type: 'wake', status: 'succeeded' });
    expect(await scene.statesFrom(cluster, 'ready')).toEqual(['ready', 'hibernating', 'hibernated', 'waking', 'ready']);
  });

  it.concurrent('ride out a 403 that passes once hibernation is possible', async () => {
    const cluster = await scene.system.createReadyCluster({ script: 'hibernation-refused' });
    await scene.kubectl.waitUntilSettled(cluster.name);
    const asked = await scene.ask(cluster, 'hibernate');
    await scene.system.waitFor(cluster, ({ operation }) => operation?.error?.code === 'garden_refused');

    await scene.kubectl.setScript(cluster.name, 'healthy');
    expect(await scene.ended(asked)).toMatchObject({ status: 'succeeded', error: null });
  });

  it.concurrent('show in the state when a schedule or kubectl does them', async () => {
    const cluster = await scene.system.createReadyCluster({ spec: scheduled });
    await scene.kubectl.waitUntilSettled(cluster.name);
    await scene.kubectl.fireSchedule(cluster.name, 'start');
    await scene.system.waitFor(cluster, 'hibernated');
    await scene.kubectl.patchShoot(cluster.name, { spec: { hibernation: { enabled: false } } });

    expect(await scene.system.waitFor(cluster, 'ready')).toMatchObject({
      attention: null,
      operation: { type: 'provision' },
    });
    expect((await scene.system.transitions(cluster)).at(-1)).toMatchObject({ to: 'ready', actor: 'garden' });
  });

  it.concurrent('are refused before the cluster has come up', async () => {
    const { id } = await scene.system.createCluster({ script: 'create-hangs' });
    expect(await scene.api.post(`/v1/clusters/${id}/hibernate`)).toMatchObject({
      status: 409,
      body: { code: 'invalid_state' },
    });
  });
});

describe('retention', () => {
  it.concurrent('gives back the same Shoot, and keeps its schedule from waking it meanwhile', async () => {
    const cluster = await scene.system.createReadyCluster({ spec: scheduled, policy: keeping() });
    const before = await scene.shoot(cluster);
    expect((await scene.system.deleteCluster(cluster)).state).toBe('retiring');
    const { deletion } = await scene.system.waitFor(cluster, 'retained');
    expect(deletion?.nextStep).toMatchObject({ action: 'delete', at: deletion?.purgeAt, waitsFor: [] });
    expect(await scene.kubectl.fireSchedule(cluster.name, 'end')).toBe(false);

    expect(await scene.ended(await scene.ask(cluster, 'restore'))).toMatchObject({
      type: 'restore',
      status: 'succeeded',
    });
    const after = await scene.shoot(cluster);
    expect([after.metadata.uid, after.spec, after.status.hibernated]).toEqual([
      before.metadata.uid,
      before.spec,
      false,
    ]);
    expect(await scene.system.cluster(cluster)).toMatchObject({ state: 'ready', deletion: null, attention: null });
    expect(scene.deletes(cluster)).toEqual([]);
  });

  it.concurrent('brings a cluster that was hibernated back hibernated', async () => {
    const cluster = await scene.system.createReadyCluster({ spec: scheduled, policy: keeping() });
    await scene.ended(await scene.ask(cluster, 'hibernate'));
    await scene.system.deleteCluster(cluster);
    await scene.system.waitFor(cluster, 'retained');
    await scene.ended(await scene.ask(cluster, 'restore'));

    expect((await scene.system.cluster(cluster)).state).toBe('hibernated');
    expect((await scene.shoot(cluster)).spec.hibernation).toEqual({ enabled: true, schedules });
  });

  it.concurrent('hibernates again a cluster that someone wakes', async () => {
    const cluster = await scene.deleting({ policy: keeping() });
    await scene.system.waitFor(cluster, 'retained');
    await scene.kubectl.patchShoot(cluster.name, { spec: { hibernation: { enabled: false } } });

    await untilPasses(async () =>
      expect(await scene.statesFrom(cluster, 'retiring')).toEqual(['retiring', 'retained', 'retiring', 'retained']),
    );
    expect((await scene.shoot(cluster)).spec.hibernation.enabled).toBe(true);
    expect((await scene.system.cluster(cluster)).deletion?.purgeAt).toBe(cluster.deletion?.purgeAt);
  });

  it.concurrent('ends in a deletion at purgeAt and no sooner, after which restore is too late', async () => {
    const cluster = await scene.deleting({ policy: keeping(4), script: 'manual' });
    await scene.started(cluster);

    expect(scene.deletes(cluster)[0].time >= cluster.deletion!.purgeAt!).toBe(true);
    expect(await scene.api.post(`/v1/clusters/${cluster.id}/restore`)).toMatchObject({
      status: 409,
      body: { code: 'not_restorable' },
    });
  });

  it.concurrent('ends at once on a purge', async () => {
    const cluster = await scene.deleting({ policy: keeping() });
    await scene.system.waitFor(cluster, 'retained');
    bodyOf(await scene.escalate(cluster, 'purge'), 202);
    await scene.system.waitFor(cluster, 'deleted');

    expect(scene.deletes(cluster)[0].before?.status?.hibernated).toBe(true);
  });

  it.concurrent('does not keep a cluster that never came up', async () => {
    const cluster = await scene.deleting({ policy: keeping(), script: 'stale-error:1' });
    expect(cluster).toMatchObject({ state: 'deleting', deletion: { purgeAt: null } });
    await scene.system.waitFor(cluster, 'deleted');
  });

  it.concurrent.each([
    ['fails', 'hibernation-fails', {}, /./],
    ['is refused', 'hibernation-refused', { overdueSeconds: 2 }, /hibernat/i],
  ])('reports a hibernation that %s, and keeps the window', async (_name, script, policy, cause) => {
    const cluster = await scene.deleting({ policy: { ...keeping(), ...policy }, script });
    const { state, deletion, attention } = await scene.attention(cluster, 'hibernation_failed');

    expect([state, deletion?.purgeAt]).toEqual(['retiring', cluster.deletion?.purgeAt]);
    expect(attention?.report).toMatch(cause);
    expect((await scene.ended(await scene.ask(cluster, 'restore'))).status).toBe('succeeded');
    expect(scene.deletes(cluster)).toEqual([]);
  });

  it.concurrent('is called off first on restore, which reports the real error if waking fails', async () => {
    const cluster = await scene.deleting({ policy: keeping(), script: 'wake-fails:ERR_INFRA_QUOTA_EXCEEDED' });
    await scene.system.waitFor(cluster, 'retained');
    const restored = await scene.ask(cluster, 'restore');
    expect(restored).toMatchObject({ state: 'waking', deletion: null });

    expect(await scene.ended(restored)).toMatchObject({
      status: 'failed',
      error: { codes: ['ERR_INFRA_QUOTA_EXCEEDED'] },
    });
    expect((await scene.states(cluster)).slice(-2)).toEqual(['waking', 'failed']);
  });

  it.concurrent('puts the schedules back on release', async () => {
    const cluster = await scene.deleting({ policy: keeping(), spec: scheduled });
    await scene.system.waitFor(cluster, 'retained');
    bodyOf(await scene.api.post(`/v1/admin/clusters/${cluster.id}/release`), 202);

    await untilPasses(async () => expect((await scene.shoot(cluster)).metadata.finalizers).not.toContain(FINALIZER));
    expect((await scene.shoot(cluster)).spec.hibernation.schedules).toEqual(schedules);
  });

  it.concurrent(
    'names hibernation in the diagnosis when the deletion stalls and the cluster cannot be reached',
    async () => {
      const policy = { ...keeping(), unblock: ['terminating-pods'] };
      const cluster = await scene.deleting({ policy, script: 'hang,unreachable' });
      await scene.system.waitFor(cluster, 'retained');
      await scene.escalate(cluster, 'purge');
      await scene.attention(cluster, 'no_listed_error');

      const { blockers } = await scene.diagnosis(cluster);
      expect(blockers.map(({ type }: any) => type)).toEqual(
        expect.arrayContaining(['hibernation', 'cluster_unreachable']),
      );
      expect((await scene.escalate(cluster, 'unblock')).status).toBe(202);
      await untilPasses(async () => expect(await scene.reasons(cluster)).toContain('unblock_failed'));
    },
  );
});

describe('protection and expiry', () => {
  it.concurrent('survive a script that sends DELETE three times to everything', async () => {
    const [guarded, other] = await Promise.all([
      scene.system.createReadyCluster({ deletionProtection: true }),
      scene.system.createReadyCluster({ policy: keeping() }),
    ]);
    const thrice = ({ id }: any) => Promise.all([1, 2, 3].map(() => scene.api.delete(`/v1/clusters/${id}`)));

    expect((await thrice(guarded)).map(({ body }) => body.code)).toEqual(Array(3).fill('deletion_protected'));
    const answers = (await thrice(other)).map(({ body }) => `${body.operation.id} ${body.deletion.purgeAt}`);
    expect(new Set(answers).size).toBe(1);
    await scene.ended(await scene.ask(other, 'restore'));
    expect(await scene.system.cluster(other)).toMatchObject({ state: 'ready', shoot: { uid: other.shoot?.uid } });
  });

  it.concurrent('expiry climbs the ladder with retention, and restore clears it', async () => {
    const cluster = await scene.system.createReadyCluster({ policy: keeping(), expiresAt: inSeconds(3600) });
    await eventually(() => scene.patch(cluster, { expiresAt: inSeconds(2) }));
    expect((await scene.system.waitFor(cluster, 'retained')).deletion?.requestedBy).toBe('shootkeeper');

    expect((await scene.api.patch(`/v1/clusters/${cluster.id}`, { deletionProtection: true })).status).toBe(409);
    expect((await scene.ask(cluster, 'restore')).expiresAt).toBeNull();
  });

  it.concurrent('a protected cluster does not expire until its protection is taken off', async () => {
    const cluster = await scene.system.createReadyCluster({ deletionProtection: true });
    const { expiresAt } = await eventually(() => scene.patch(cluster, { expiresAt: inSeconds(1) }));
    await eventually(() => inSeconds(-1) > expiresAt);
    await scene.ended(await scene.patch(cluster, { labels: { still: 'here' } }));
    expect((await scene.system.cluster(cluster)).deletion).toBeNull();

    await scene.patch(cluster, { deletionProtection: false });
    await scene.system.waitFor(cluster, 'deleted');
  });
});

describe('while no worker runs', () => {
  it('a deadline that passes is handled once, and a deletion by kubectl is recorded in full', async () => {
    const { system } = scene;
    const [retained, expiring, outside] = await Promise.all([
      scene.deleting({ policy: keeping() }).then((cluster) => system.waitFor(cluster, 'retained')),
      system.createReadyCluster(),
      system.createReadyCluster(),
    ]);
    await Promise.all(system.workers.map((worker) => worker.stop()));
    bodyOf(await scene.escalate(retained, 'purge'), 202);
    await eventually(() => scene.patch(expiring, { expiresAt: inSeconds(1) }));
    await scene.kubectl.deleteShoot(outside.name);
    await scene.kubectl.waitForShoot(outside.name, ({ metadata }) => metadata.finalizers?.join() === FINALIZER);
    await Promise.all(system.workers.map((worker) => worker.start()));

    for (const cluster of [retained, expiring]) {
      await system.waitFor(cluster, 'deleted');
      expect(scene.deletes(cluster)).toHaveLength(1);
    }
    const { shoot, deletion } = await system.waitFor(outside, 'deleted');
    expect(deletion?.requestedBy).toBe('garden');
    expect(shoot?.lastOperation).toMatchObject({ type: 'Delete', state: 'Succeeded' });
  });
});
