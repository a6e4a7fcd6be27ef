import { ERROR_CODES, specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { bareGarden, FORCE, OPERATION, type BareGarden } from './bare-garden.js';

let g: BareGarden;
beforeAll(async () => void (g = await bareGarden({ cleanupScale: 1, rateLimitRetryMs: 0 })));
afterAll(() => g.stop());

const retry = (name) => g.admin.annotate(name, { [OPERATION]: 'retry' });
const force = (name) => g.admin.annotate(name, { [FORCE]: 'true' });
const setHibernation = (name, enabled) => g.admin.patchShoot(name, { spec: { hibernation: { enabled } } });
const showsError = (name): Promise<any> => g.admin.waitForShoot(name, ({ status }) => status?.lastErrors);

it.concurrent('creates a Shoot with its finalizer and status arriving late, and deletes it', async () => {
  const created = await g.admin.createShoot({ name: 'plain' });
  expect([created.status, created.metadata.finalizers]).toEqual([undefined, undefined]);
  expect(await g.admin.waitUntilSettled('plain')).toMatchObject({
    metadata: { finalizers: ['gardener'] },
    status: { technicalID: `shoot--${g.options.projects[0]}--plain`, lastOperation: { type: 'Create', progress: 100 } },
  });
  await g.admin.deleteShoot('plain');
  await g.admin.waitUntilGone('plain');
});

const codesThatAre = (fatal) => Object.keys(ERROR_CODES).filter((code) => ERROR_CODES[code]!.fatal === fatal);

// Gardener gives up on a rate limit too, but then asks for a retry itself.
const finalCodes = codesThatAre(true).filter((code) => code !== 'ERR_INFRA_RATE_LIMITS_EXCEEDED');

it.concurrent.each(finalCodes)('gives up on %s, with an error that is visibly fresh', async (code) => {
  const { metadata, status } = await g.reaches(await g.deleting(`delete-error:${code}`), 'Delete', 'Failed');
  const [error] = status.lastErrors;
  expect(error.codes).toEqual([code]);
  expect(error.lastUpdateTime >= metadata.deletionTimestamp).toBe(true);
  expect(status.lastOperation.description).toContain(error.description);
  expect(status.retryCycleStartTime).toBeUndefined();
});

it.concurrent.each(codesThatAre(false))('retries and restamps %s, until the cause is gone', async (code) => {
  const name = await g.deleting(`delete-error:${code}`);
  const { status } = await g.admin.waitForShoot(
    name,
    ({ status }: any) => status.lastErrors?.[0].lastUpdateTime > status.retryCycleStartTime,
  );
  expect(status?.lastErrors?.[0]?.codes).toEqual([code]);
  await g.admin.setScript(name, 'healthy');
  await g.admin.waitUntilGone(name);
});

it.concurrent('heals-on-retry fails once', async () => {
  const name = await g.deleting('heals-on-retry');
  await g.reaches(name, 'Delete', 'Failed');
  expect((await retry(name)).metadata.annotations).not.toHaveProperty([OPERATION]);
  await g.admin.waitUntilGone(name);
});

it.concurrent('ignores-retry leaves a retry unobserved, but obeys force', async () => {
  const name = await g.deleting('ignores-retry');
  const failed = await g.reaches(name, 'Delete', 'Failed');
  await retry(name);
  await g.ready(); // Gives the gardenlet the time of a whole flow.
  expect((await force(name)).status).toEqual(failed.status);
  await g.admin.waitUntilGone(name);
});

it.concurrent('force-fails fails the force flow, which a retry starts again', async () => {
  const name = await g.deleting('force-fails');
  await g.reaches(name, 'Delete', 'Failed');
  await force(name);
  expect((await g.reaches(name, 'Delete', 'Failed')).status.lastErrors[0].taskID).toContain('DNS');
  await g.admin.setScript(name, 'delete-error');
  await retry(name);
  await g.admin.waitUntilGone(name);
});

it.concurrent('text-only has the code in its text alone', async () => {
  const [error] = (await g.reaches(await g.deleting('text-only'), 'Delete', 'Failed')).status.lastErrors;
  expect([error.description, error.codes]).toEqual([expect.stringContaining('ERR_INFRA_UNAUTHENTICATED'), undefined]);
});

it.concurrent('stale-error keeps the error of the creation while the deletion advances', async () => {
  const name = await g.create('stale-error:3,hang');
  const { lastErrors } = (await g.reaches(name, 'Create', 'Failed')).status;
  await g.admin.deleteShoot(name);
  const { status } = await g.admin.waitForShoot(
    name,
    ({ status }) => status?.lastOperation?.type === 'Delete' && status.lastOperation.progress >= 50,
  );
  expect(status?.lastErrors).toEqual(lastErrors);
});

it.concurrent('create-hangs does not keep a deletion waiting', async () => {
  const name = await g.create('create-hangs');
  await g.reaches(name, 'Create', 'Processing');
  await g.admin.deleteShoot(name);
  await g.admin.waitUntilGone(name);
});

it.concurrent('create-error recurs under the deletion', async () => {
  const name = await g.create('create-error:ERR_INFRA_UNAUTHORIZED');
  await g.reaches(name, 'Create', 'Failed');
  await g.admin.deleteShoot(name);
  expect((await g.reaches(name, 'Delete', 'Failed')).status.lastErrors).toMatchObject([
    { codes: ['ERR_INFRA_UNAUTHORIZED'], taskID: expect.stringContaining('deleted') },
  ]);
});

it.concurrent('stuck-cleanup ends when the cleanup annotation says so', async () => {
  const name = await g.deleting('stuck-cleanup');
  expect((await showsError(name)).status.lastErrors[0].codes).toEqual(['ERR_CLEANUP_CLUSTER_RESOURCES']);
  await g.admin.annotate(name, { 'shoot.gardener.cloud/cleanup-extended-apis-finalize-grace-period-seconds': '1' });
  await g.admin.waitUntilGone(name);
});

it.concurrent('pods-stuck waits for its pods to go', async () => {
  const name = await g.deleting('pods-stuck');
  expect((await showsError(name)).status.lastErrors[0].description).toContain('default/stuck-1, default/stuck-2');
  const { kube } = await g.admin.inside(name);
  await kube.delete('/api/v1/namespaces/default/pods/stuck-1', { gracePeriodSeconds: 0 });
  await g.admin.waitForShoot(name, ({ status }) => status?.lastErrors?.[0]?.description.endsWith(': default/stuck-2'));
  await kube.delete('/api/v1/namespaces/default/pods/stuck-2', { gracePeriodSeconds: 0 });
  await g.admin.waitUntilGone(name);
});

it.concurrent('foreign-finalizer makes the Shoot outlive its cluster', async () => {
  const name = await g.deleting('foreign-finalizer');
  const shoot = await g.admin.waitForShoot(name, ({ metadata }) => metadata.finalizers?.length === 1);
  expect(shoot.metadata.finalizers).toEqual(['gardener.cloud/reference-protection']);
  expect(shoot.status?.lastOperation).toMatchObject({ type: 'Delete', state: 'Succeeded', progress: 100 });
});

it.concurrent('unscheduled is never touched, and goes with its DELETE', async () => {
  const name = await g.create('unscheduled');
  await g.ready();
  expect(await g.admin.getShoot(name)).not.toHaveProperty('status');
  await g.admin.deleteShoot(name);
  expect(await g.admin.getShoot(name)).toBeUndefined();
});

it.concurrent.each([
  ['update-fails', { purpose: 'testing' }, false],
  ['hibernation-fails', { hibernation: { enabled: true } }, false],
  ['wake-fails', { hibernation: { enabled: false } }, true],
])('%s fails the reconciliation and leaves the power state', async (script, spec, hibernated) => {
  const name = await g.ready(script, { ...workerlessSpec(), hibernation: { enabled: hibernated } });
  await g.admin.patchShoot(name, { spec });
  expect((await g.reaches(name, 'Reconcile', 'Failed')).status.hibernated).toBe(hibernated);
});

it.concurrent('deletes a hibernated Shoot by waking its control plane, with its status still hibernated', async () => {
  const name = await g.ready('hang');
  await setHibernation(name, true);
  await g.admin.waitUntilSettled(name);
  await g.admin.deleteShoot(name);
  const { status } = await g.admin.waitForShoot(name, (shoot) => shoot.status?.lastOperation?.progress === 60);
  expect(status).toMatchObject({ hibernated: true, lastOperation: { type: 'Delete', state: 'Processing' } });
});

it.concurrent('catches up on a missed schedule, which wakes a Shoot that was hibernated by hand', async () => {
  const name = await g.ready(undefined, { ...workerlessSpec(), hibernation: { enabled: true } });
  expect(await g.admin.fireSchedule(name, 'end')).toBe(false);
  await g.admin.patchStatus(name, { lastHibernationTriggerTime: '2020-01-01T00:00:00Z' });
  await g.admin.patchShoot(name, {
    spec: { hibernation: { schedules: [{ end: '0 * * * *', location: 'Asia/Tokyo' }] } },
  });
  const { spec } = await g.admin.waitForShoot(name, ({ status }) => status?.hibernated === false);
  expect(spec.hibernation?.enabled).toBe(false);
});

it.concurrent('fires a schedule on demand, except on a Shoot that is being deleted', async () => {
  const schedules = [{ start: '0 3 29 2 *', end: '0 4 29 2 *' }];
  const name = await g.ready('manual', { ...workerlessSpec(), hibernation: { schedules } });
  for (const [trigger, hibernated] of [
    ['start', true],
    ['end', false],
  ] as const) {
    expect(await g.admin.fireSchedule(name, trigger)).toBe(true);
    expect((await g.admin.waitUntilSettled(name)).status).toMatchObject({
      hibernated,
      lastHibernationTriggerTime: expect.any(String),
    });
  }
  await g.admin.deleteShoot(name);
  expect(await g.admin.fireSchedule(name, 'start')).toBe(false);
});

it.concurrent('slow keeps a flow advancing, and slow-delete only a deletion, until the script is lifted', async () => {
  const [creating, deleting] = await Promise.all([g.create('slow:60'), g.deleting('slow-delete:60')]);
  const advancing = (name, type) =>
    g.admin.waitForShoot(
      name,
      ({ status }: any) => status?.lastOperation?.type === type && status.lastOperation.progress > 0,
    );
  for (const { status } of await Promise.all([advancing(creating, 'Create'), advancing(deleting, 'Delete')])) {
    expect(status?.lastOperation?.state).toBe('Processing');
  }
  await Promise.all([creating, deleting].map((name) => g.admin.setScript(name, 'healthy')));
  await Promise.all([g.admin.waitUntilSettled(creating), g.admin.waitUntilGone(deleting)]);
});

it.concurrent('rolls a confined change out in maintenance, and a change of power at once', async () => {
  const spec = { ...workerlessSpec(), maintenance: { confineSpecUpdateRollout: true } };
  const [maintained, hibernated] = await Promise.all([g.ready(undefined, spec), g.ready(undefined, spec)]);
  for (const purpose of ['testing', 'development']) {
    await g.admin.patchShoot(maintained, { spec: { purpose } });
    expect((await g.admin.waitUntilSettled(maintained)).status?.lastOperation?.type).toBe('Create');
  }
  await g.admin.maintain(maintained);
  expect((await g.admin.waitUntilSettled(maintained)).status?.lastOperation?.type).toBe('Reconcile');
  await g.admin.setScript(maintained, 'update-fails');
  await g.admin.patchShoot(maintained, { spec: { purpose: 'testing' } });
  await g.admin.waitUntilSettled(maintained);

  await setHibernation(hibernated, true);
  expect((await g.admin.waitUntilSettled(hibernated)).status?.hibernated).toBe(true);
  await g.admin.deleteShoot(hibernated);
  await g.admin.waitUntilGone(hibernated);
});

it.concurrent('keeps a refusal to hibernate through a reconciliation', async () => {
  const name = await g.ready('hibernation-refused');
  await g.admin.patchShoot(name, { spec: { purpose: 'testing' } });
  expect((await g.reaches(name, 'Reconcile', 'Succeeded')).status.constraints).toMatchObject([{ status: 'False' }]);
});

it.concurrent('reconciles hourly with no new generation, and upgrades in maintenance', async () => {
  const name = await g.ready(undefined, { ...specWithWorkers(), kubernetes: { version: '1.34.1' } });
  const { generation } = (await g.admin.getShoot(name))!.metadata;
  g.garden.reconcile([name]);
  expect((await g.reaches(name, 'Reconcile', 'Succeeded')).metadata.generation).toBe(generation);
  await g.admin.maintain(name);
  expect((await g.admin.waitUntilSettled(name)).spec.kubernetes?.version).toBe('1.34.3');
});

it.concurrent('goes on after a restart, and gives up when the retry duration is over', async () => {
  const first = await bareGarden();
  const name = await first.deleting('hang');
  await first.reaches(name, 'Delete', 'Processing');
  await first.stop();
  const second = await bareGarden({ ...first.options, retryDurationMs: 0 });
  try {
    await second.admin.setScript(name, 'delete-error:ERR_INFRA_RESOURCES_DEPLETED');
    expect((await second.reaches(name, 'Delete', 'Failed')).status.lastErrors).toHaveLength(1);
  } finally {
    await second.stop();
  }
});

it.concurrent('attaches every code of a script, and gives up if one of them is final', async () => {
  const codes = ['ERR_RETRYABLE_INFRA_DEPENDENCIES', 'ERR_INFRA_UNAUTHORIZED'];
  const { status } = await g.reaches(await g.deleting(`delete-error:${codes.join('+')}`), 'Delete', 'Failed');
  expect(status.lastErrors).toMatchObject([{ codes }]);
});

it.concurrent("stale-extension-error repeats the creation's error under the deletion's task", async () => {
  const name = await g.create('stale-extension-error');
  await g.reaches(name, 'Create', 'Failed');
  await g.admin.deleteShoot(name);
  const { metadata, status } = await g.reaches(name, 'Delete', 'Failed');
  const [{ description, lastUpdateTime }] = status.lastErrors;
  expect(description).toMatch(/has been deleted.*Error reconciling infrastructure/);
  expect(lastUpdateTime >= metadata.deletionTimestamp).toBe(true);
});

it.concurrent('retries a rate-limited creation by itself', async () => {
  const { metadata } = await g.admin.waitUntilSettled(await g.create('rate-limited'));
  expect(metadata.generation).toBe(3);
});

it.concurrent('adds a primary DNS provider and an extension when it schedules', async () => {
  const dns = { domain: 'shop.example.com', providers: [{ type: 'route53' }] };
  const asked = await g.admin.createShoot({ name: 'own-dns', spec: { ...workerlessSpec(), dns } });
  expect([asked.spec.dns, asked.spec.extensions]).toEqual([dns, undefined]);
  expect((await g.admin.waitUntilSettled('own-dns')).spec).toMatchObject({
    dns: { providers: [{ type: 'route53', primary: true }] },
    extensions: [{ type: 'shoot-dns-service' }],
  });
});

it.concurrent('collects-pods removes the Terminating pods that hold a deletion up', async () => {
  await expect(g.admin.waitUntilGone(await g.deleting('pods-stuck,collects-pods:0'))).resolves.toBeUndefined();
});

it.concurrent('takes a rotation through its phases, and refuses a step out of turn', async () => {
  const name = await g.ready();
  const ask = (operation) => g.admin.annotate(name, { [OPERATION]: operation });
  await expect(ask('rotate-ca-complete')).rejects.toMatchObject({ status: 422 });
  for (const [operation, phase] of [
    ['rotate-ca-start', 'Prepared'],
    ['rotate-ca-complete', 'Completed'],
  ]) {
    await ask(operation);
    const { metadata, status } = await g.admin.waitUntilSettled(name);
    expect(status?.credentials?.rotation?.certificateAuthorities?.phase).toBe(phase);
    expect(metadata.annotations).not.toHaveProperty([OPERATION]);
  }
});

it.concurrent('runs the operation maintain, and records it', async () => {
  const name = await g.ready(undefined, { ...workerlessSpec(), kubernetes: { version: '1.34.1' } });
  await g.admin.annotate(name, { [OPERATION]: 'maintain' });
  const { metadata, spec } = await g.admin.waitForShoot(name, ({ status }: any) => status.lastMaintenance);
  expect([spec.kubernetes?.version, metadata.annotations?.[OPERATION]]).toEqual(['1.34.3', undefined]);
});

it.concurrent("quota-lifetime announces a Shoot's end, bounds that time, and deletes the Shoot then", async () => {
  const expiration = 'shoot.gardener.cloud/expiration-timestamp';
  const name = await g.ready('quota-lifetime:3600');
  const { metadata } = (await g.admin.getShoot(name))!;
  expect(Date.parse(metadata.annotations![expiration]) - Date.parse(metadata.creationTimestamp)).toBe(3_600_000);
  const move = (time) => g.admin.annotate(name, { [expiration]: time });
  await expect(move('tomorrow')).rejects.toMatchObject({ status: 500 });
  await expect(move('2999-01-01T00:00:00Z')).rejects.toMatchObject({ status: 403 });
  await move('2020-01-01T00:00:00Z');
  await g.admin.waitUntilGone(name);
});
