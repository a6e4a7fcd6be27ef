import { shootManifest, specWithWorkers, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually, untilPasses } from '../../support/index.js';
import { FINALIZER, hasty, useScene } from './scene.js';

const scene = useScene({ projects: 2 });
const pool = (name: string, fields = {}) => ({ name, machine: { type: 'local' }, minimum: 1, maximum: 2, ...fields });
const withPools = (...workers: object[]) => ({ ...specWithWorkers(), provider: { type: 'local', workers } });
const atVersion = (version: string) => ({ ...workerlessSpec(), kubernetes: { version } });
const tryPatch = ({ id }: any, patch: object, headers = {}) =>
  scene.api.patch(`/v1/clusters/${id}`, patch, { headers });
const adopt = async (body: object) => bodyOf(await scene.api.post('/v1/admin/adoptions', body), 200).items;

async function tenant(name: string) {
  const { token } = bodyOf(await scene.api.post('/v1/admin/tokens', { name, role: 'provisioner', tenant: name }), 201);
  return scene.api.as(token);
}

describe('plans', () => {
  beforeAll(async () => {
    bodyOf(await scene.api.put('/v1/admin/policies/careful', { retentionSeconds: 60 }), 200);
    const plan = { spec: atVersion('1.33'), overridable: ['region', 'kubernetes.version'], policy: 'careful' };
    bodyOf(await scene.api.put('/v1/admin/plans/small', plan), 200);
  });

  it.concurrent("merge a tenant's spec over their own, and cannot be removed while in use", async () => {
    const acme = await tenant('acme');
    const body = {
      name: 'planned',
      plan: 'small',
      spec: { region: 'local-2' },
      externalId: 'order-1',
      labels: { team: 'a' },
    };
    const cluster = bodyOf(await acme.post('/v1/clusters', body), 202);
    await scene.ended(cluster);

    expect(cluster).toMatchObject({
      tenant: 'acme',
      policy: 'careful',
      spec: { region: 'local-2', kubernetes: { version: '1.33' } },
    });
    expect(await scene.shoot(cluster)).toMatchObject({
      metadata: { labels: { team: 'a' } },
      spec: { region: 'local-2' },
    });
    expect((await acme.listAll('/v1/clusters?label=team=a&externalId=order-1')).map(({ id }) => id)).toEqual([
      cluster.id,
    ]);
    expect((await acme.post('/v1/clusters', { ...body, name: 'twin' })).body.code).toBe('external_id_taken');
    expect((await scene.api.delete('/v1/admin/plans/small')).body.code).toBe('in_use');

    const { body: clash } = await (await tenant('rival')).post('/v1/clusters', { name: 'planned', plan: 'small' });
    expect([clash.code, clash.clusterId]).toEqual(['name_taken', undefined]);
  });

  it.concurrent.each([
    ['a field that is not overridable', { spec: { purpose: 'production' } }, 422],
    ['removing such a field', { spec: { provider: null } }, 422],
    ['another policy', { policy: 'default' }, 403],
    ['a key that steers Gardener', { annotations: { 'shoot.gardener.cloud/skip-cleanup': 'true' } }, 403],
  ])('refuse a tenant %s, on create and on update', async (name, fields, status) => {
    const caller = await tenant(name);
    const body = { name: `t${name.length}`, plan: 'small' };
    expect((await caller.post('/v1/clusters', { ...body, ...fields })).status).toBe(status);

    const { id, spec } = bodyOf(await caller.post('/v1/clusters', body), 202);
    expect((await caller.patch(`/v1/clusters/${id}`, fields)).status).toBe(status);
    expect(await scene.system.cluster(id)).toMatchObject({ spec, policy: 'careful', annotations: {} });
  });

  it.concurrent('are the only way in for a tenant, who also cannot name another tenant', async () => {
    const caller = await tenant('bound');
    expect((await caller.post('/v1/clusters', { name: 'free', spec: workerlessSpec() })).status).toBe(403);
    expect((await caller.post('/v1/clusters', { name: 'free', plan: 'small', tenant: 'acme' })).status).toBe(403);
    const { id } = await scene.system.createCluster({ tenant: 'bound' });
    expect((await caller.patch(`/v1/clusters/${id}`, { spec: { purpose: 'testing' } })).status).toBe(403);
  });
});

describe('creation', () => {
  it.concurrent(
    'takes a whole manifest, passes unknown fields on, and sees no drift when Gardener drops them',
    async () => {
      const manifest = shootManifest({ name: 'whole', spec: { ...workerlessSpec(), futureField: { a: [1] } } });
      const cluster = bodyOf(await scene.api.post('/v1/clusters', manifest), 202);

      expect((await scene.system.waitFor(cluster, 'ready')).attention).toBeNull();
      expect((scene.landed('whole')[0].body as any).spec.futureField).toEqual({ a: [1] });
    },
  );

  it.concurrent('as a dry run asks the garden and stores nothing', async () => {
    const dryRun = (name: string, spec: object) => scene.api.post('/v1/clusters?dryRun=true', { name, spec });
    expect(await dryRun('dry', workerlessSpec())).toMatchObject({
      status: 200,
      body: { name: 'dry', state: 'pending' },
    });
    expect(await dryRun('dry', withPools(pool('a', { minimum: 0, maximum: 0 })))).toMatchObject({
      status: 422,
      body: { code: 'garden_refused' },
    });

    expect(await scene.api.listAll('/v1/clusters?name=dry')).toEqual([]);
    expect(await scene.kubectl.getShoot('dry')).toBeUndefined();
  });

  it.concurrent('keeps one name apart in two namespaces, each with its own profiles', async () => {
    const [first, second] = scene.system.garden.namespaces;
    await scene.kubectl.in(second).createNamespacedProfile('own', { regions: [{ name: 'edge', zones: [] }] });
    const spec = { ...workerlessSpec(), cloudProfile: { name: 'own', kind: 'NamespacedCloudProfile' } };
    await scene.learnsToRefuse({ name: 'both', namespace: second, spec });
    const refused = await scene.api.post('/v1/clusters', { name: 'both', namespace: second, spec });
    expect(refused.body.errors).toEqual([
      { path: 'spec.region', message: expect.stringContaining('choose from: edge') },
    ]);

    const [doomed, kept] = await Promise.all([
      scene.system.createReadyCluster({ name: 'both', namespace: first }),
      scene.system.createReadyCluster({ name: 'both', namespace: second, spec: { ...spec, region: 'edge' } }),
    ]);
    await scene.ended(await scene.system.deleteCluster(doomed));
    expect((await scene.kubectl.in(second).getShoot('both'))?.metadata.uid).toBe(kept.shoot?.uid);
  });
});

describe('an update', () => {
  it.concurrent("writes only what changed, and keeps Gardener's defaults and upgrades, inside pools too", async () => {
    const machine = { type: 'local', image: { name: 'local', version: '1.0.0' } };
    const spec = { ...withPools(pool('a', { machine }), pool('b')), kubernetes: { version: '1.33.2' } };
    const cluster = await scene.system.createReadyCluster({ spec });
    await scene.kubectl.maintain(cluster.name);
    const expected = (await scene.kubectl.waitUntilSettled(cluster.name)).spec as any;
    expect([expected.kubernetes.version, expected.provider.workers[0].machine.image.version]).toEqual([
      '1.33.5',
      '1.1.0',
    ]);

    const changed = { ...spec, provider: { type: 'local', workers: [pool('a', { machine, maximum: 7 })] } };
    expect((await scene.ended(await scene.patch(cluster, { spec: changed }))).status).toBe('succeeded');
    expected.provider.workers = [{ ...expected.provider.workers[0], maximum: 7 }];
    expect((await scene.shoot(cluster)).spec).toEqual(expected);
    expect(await scene.system.cluster(cluster)).toMatchObject({ state: 'ready', spec: changed, attention: null });
  });

  it.concurrent('is refused early if Gardener is sure to refuse it', async () => {
    const cluster = await scene.system.createReadyCluster({ spec: atVersion('1.33.5') });
    const cases: [object, string][] = [
      [{ region: 'local-2' }, 'immutable'],
      [{ kubernetes: { version: '1.33.2' } }, 'cannot go down'],
      [{ kubernetes: { version: '1.35' } }, 'go to 1.34 first'],
    ];
    for (const [spec, why] of cases) {
      expect(await tryPatch(cluster, { spec })).toMatchObject({
        status: 422,
        body: { detail: expect.stringContaining(why) },
      });
    }
    expect((await scene.system.cluster(cluster)).operation?.type).toBe('provision');
  });

  it.concurrent('that the garden refuses fails its operation and rolls the spec back', async () => {
    const spec = withPools(pool('a'));
    const cluster = await scene.system.createReadyCluster({ spec });
    const update = await scene.patch(cluster, { spec: withPools(pool('a', { minimum: 0, maximum: 0 })) });

    expect(await scene.ended(update)).toMatchObject({ status: 'failed', error: { code: 'garden_refused' } });
    expect(await scene.system.waitFor(cluster, 'ready')).toMatchObject({ spec, attention: null });
  });

  it.concurrent('goes by If-Match, which only what a PATCH can change makes stale', async () => {
    const created = await scene.api.post('/v1/clusters', {
      name: 'tagged',
      spec: workerlessSpec(),
      labels: { z: '1', aa: '2' },
    });
    const headers = { 'if-match': created.headers.get('etag') };
    await scene.ended(created.body);

    expect((await tryPatch(created.body, { labels: { z: null } }, headers)).status).toBe(202);
    expect(await tryPatch(created.body, { labels: { late: 'x' } }, headers)).toMatchObject({
      status: 412,
      body: { code: 'stale' },
    });
    await untilPasses(async () => expect((await scene.shoot(created.body)).metadata.labels).not.toHaveProperty('z'));
  });

  it.concurrent('supersedes an older one, whose change still reaches the Shoot', async () => {
    const cluster = await scene.system.createReadyCluster({ tenant: 'superseding' });
    const pause = bodyOf(
      await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'test', tenant: 'superseding' }),
      201,
    );
    const older = await scene.patch(cluster, { spec: { purpose: 'development' } });
    const newer = await scene.patch(cluster, { annotations: { note: 'second' } });
    await scene.api.delete(`/v1/admin/pauses/${pause.id}`);

    expect([(await scene.ended(older)).status, (await scene.ended(newer)).status]).toEqual(['superseded', 'succeeded']);
    expect(await scene.shoot(cluster)).toMatchObject({
      spec: { purpose: 'development' },
      metadata: { annotations: { note: 'second' } },
    });
  });

  it.concurrent('that Gardener gives up on can be retried', async () => {
    const cluster = await scene.system.createReadyCluster();
    await scene.kubectl.setScript(cluster.name, 'update-fails:ERR_INFRA_QUOTA_EXCEEDED');
    expect((await scene.api.post(`/v1/clusters/${cluster.id}/retry`)).body.code).toBe('invalid_state');
    const failed = await scene.ended(await scene.patch(cluster, { spec: { purpose: 'development' } }));
    expect(failed).toMatchObject({ status: 'failed', error: { codes: ['ERR_INFRA_QUOTA_EXCEEDED'] } });

    await scene.kubectl.setScript(cluster.name, 'healthy');
    expect((await scene.ended(await scene.ask(cluster, 'retry'))).status).toBe('succeeded');
    expect((await scene.states(cluster)).slice(-4)).toEqual(['updating', 'failed', 'updating', 'ready']);
  });
});

describe('what others do', () => {
  it.concurrent.each([
    ['theirs', 'development', 0],
    ['ours', 'evaluation', 1],
  ])('raises drift and is not reverted, until a PATCH settles on %s', async (_name, purpose, writes) => {
    const cluster = await scene.system.createReadyCluster({ spec: { ...workerlessSpec(), purpose: 'evaluation' } });
    await scene.kubectl.patchShoot(cluster.name, { spec: { purpose: 'development' } });
    const { attention } = await scene.attention(cluster, 'drift');
    expect(attention?.advice).toContain('spec.purpose is "development", not "evaluation"');
    expect(scene.landed(cluster.name)).toHaveLength(1);

    await scene.ended(await scene.patch(cluster, { spec: { purpose } }));
    expect((await scene.system.cluster(cluster)).attention).toBeNull();
    expect([(await scene.shoot(cluster)).spec.purpose, scene.landed(cluster.name).length - 1]).toEqual([
      purpose,
      writes,
    ]);
  });

  it.concurrent("Gardener's hourly reconcile moves no state", async () => {
    const cluster = await scene.system.createReadyCluster();
    await scene.kubectl.waitUntilSettled(cluster.name);
    const history = await scene.reasons(cluster);
    await scene.system.garden.reconcile([cluster.name]);
    await scene.system.waitFor(
      cluster,
      ({ shoot }) => shoot?.lastOperation?.type === 'Reconcile' && shoot.lastOperation.state === 'Succeeded',
    );

    expect(await scene.reasons(cluster)).toEqual(history);
  });
});

describe('adoption', () => {
  const unmanaged = async () => (await scene.api.listAll('/v1/admin/unmanaged')).map(({ name }) => name);

  it.concurrent('takes Shoots in whatever state they are, reports the rest, and can be repeated', async () => {
    const scripts = { awake: 'healthy', broken: 'create-error', leaving: 'manual' };
    for (const [name, script] of Object.entries(scripts)) await scene.kubectl.createShoot({ name, script });
    const before = await scene.kubectl.waitUntilSettled('awake');
    await scene.kubectl.waitForShoot('broken', ({ status }) => status?.lastOperation?.state === 'Failed');
    await scene.kubectl.waitUntilSettled('leaving');
    await scene.kubectl.deleteShoot('leaving');
    const shoots = [
      { name: 'awake', uid: 'another' },
      ...['awake', 'broken', 'leaving', 'missing', '../x'].map((name) => ({ name })),
    ];
    const outcomes = (items: any[]) => items.map(({ cluster, error }) => cluster?.state ?? error.code);
    const expected = ['uid_mismatch', 'ready', 'failed', 'deleting', 'not_found', 'not_found'];

    expect(outcomes(await adopt({ shoots, dryRun: true }))).toEqual(expected);
    expect(await unmanaged()).toEqual(expect.arrayContaining(Object.keys(scripts)));
    const adopted = await adopt({ shoots });
    expect(outcomes(adopted)).toEqual(expected);
    expect((await adopt({ shoots })).map(({ cluster }: any) => cluster?.id)).toEqual(
      adopted.map(({ cluster }: any) => cluster?.id),
    );
    expect((await unmanaged()).filter((name) => name in scripts)).toEqual([]);

    const marked = await scene.kubectl.waitForShoot('awake', ({ metadata }) =>
      metadata.finalizers?.includes(FINALIZER),
    );
    expect([marked.spec, marked.metadata.generation]).toEqual([before.spec, before.metadata.generation]);
  });

  it.concurrent('leaves force to an admin, unless the policy says otherwise', async () => {
    await scene.kubectl.createShoot({ name: 'inherited', script: 'delete-error' });
    await scene.kubectl.waitUntilSettled('inherited');
    bodyOf(await scene.api.put('/v1/admin/policies/inherited', hasty()), 200);
    const [{ cluster }] = await adopt({ shoots: [{ name: 'inherited' }], policy: 'inherited' });
    await scene.system.deleteCluster(cluster);
    await scene.attention(cluster, 'approval_needed');
    expect(scene.forces(cluster)).toEqual([]);

    bodyOf(await scene.api.put('/v1/admin/policies/inherited', hasty({ force: { adopted: 'auto' } })), 200);
    await scene.system.waitFor(cluster, 'deleted');
  });

  it.concurrent('is undone by release, which leaves the Shoot with nothing of ours', async () => {
    const cluster = await scene.system.createReadyCluster({ name: 'let-go' });
    expect(bodyOf(await scene.api.post(`/v1/admin/clusters/${cluster.id}/release`), 202).state).toBe('released');
    await untilPasses(async () => {
      const { labels, annotations, finalizers } = (await scene.shoot(cluster)).metadata;
      expect(JSON.stringify([Object.keys({ ...labels, ...annotations }), finalizers])).not.toContain('shootkeeper.dev');
    });
    expect((await scene.api.delete(`/v1/clusters/${cluster.id}`)).body.code).toBe('invalid_state');

    const again = await eventually(async () => (await adopt({ shoots: [{ name: 'let-go' }] }))[0].cluster ?? false);
    expect(again).toMatchObject({ origin: 'adopted', shoot: { uid: cluster.shoot?.uid } });
    expect(again.id).not.toBe(cluster.id);
  });
});
