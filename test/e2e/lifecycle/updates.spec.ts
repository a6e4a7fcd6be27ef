import { shootManifest, specWithWorkers, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, untilPasses } from '../../support/index.js';
import { useScene } from './scene.js';

const scene = useScene();
const OPERATION = 'gardener.cloud/operation';
const pool = (fields = {}) => ({ name: 'a', machine: { type: 'local' }, minimum: 1, maximum: 2, ...fields });
const imaged = (image: object) => pool({ machine: { type: 'local', image } });
const pools = (...workers: object[]) => ({ provider: { type: 'local', workers } });
const tryPatch = ({ id }: any, patch: object, query = '', api = scene.api) =>
  api.patch(`/v1/clusters/${id}${query}`, patch);
const operate = ({ id }: any, type: string) => scene.api.post(`/v1/clusters/${id}/operations`, { type });
const settled = async (cluster: any) => {
  const { metadata } = await scene.kubectl.waitUntilSettled(cluster.name);
  await untilPasses(async () => {
    const seen = `SELECT shoot -> 'metadata' -> 'generation' AS generation FROM clusters WHERE id = '${cluster.id}'`;
    expect(JSON.stringify(await scene.system.database.query(seen))).toContain(`"generation":${metadata.generation}`);
  });
  return scene.system.waitFor(cluster, 'ready');
};
const callers: Record<string, any> = {};

beforeAll(async () => {
  for (const role of ['viewer', 'provisioner', 'operator']) {
    const body = { name: role, role, ...(role !== 'operator' && { tenant: 'acme' }) };
    callers[role] = scene.api.as(bodyOf(await scene.api.post('/v1/admin/tokens', body), 201).token);
  }
  const plan = { spec: { ...workerlessSpec(), purpose: 'evaluation' }, overridable: ['kubernetes.version'] };
  bodyOf(await scene.api.put('/v1/admin/plans/fixed', plan), 200);
  bodyOf(await scene.api.put('/v1/admin/plans/locked', { ...plan, locked: ['deletionProtection'] }), 200);
  bodyOf(await scene.api.put('/v1/admin/policies/kept', { retentionSeconds: 3600 }), 200);
  await scene.kubectl.createNamespacedProfile('own', {
    kubernetes: { versions: [{ version: '1.34.3' }, { version: '1.33.5', expirationDate: '2099-01-01T00:00:00Z' }] },
    machineImages: [
      { name: 'alpha', versions: [{ version: '3.1.0' }] },
      { name: 'beta', versions: [{ version: '7.0.0' }] },
    ],
  });
});

const OWN_PROFILE = { cloudProfile: { name: 'own', kind: 'NamespacedCloudProfile' } };
async function planned(name: string, fields = {}) {
  const body = { name, plan: 'fixed', tenant: 'acme', ...fields };
  return scene.system.waitFor(bodyOf(await scene.api.post('/v1/clusters', body), 202), 'ready');
}

describe('a field that the plan fixes, and that someone changed on the Shoot', () => {
  async function drifted(name: string) {
    const cluster = await planned(name);
    await scene.kubectl.patchShoot(name, { spec: { purpose: 'development' } });
    await scene.attention(cluster, 'drift');
    return cluster;
  }

  it.concurrent('is written back by an admin, and not by the tenant', async () => {
    const cluster = await drifted('restated');
    const patch = { spec: { purpose: 'evaluation' } };
    const refused = await tryPatch(cluster, patch, '', callers.provisioner);
    expect([refused.status, refused.body.errors]).toMatchObject([422, [{ path: 'spec.purpose' }]]);
    expect(scene.landed('restated')).toHaveLength(1);

    await scene.ended(await scene.patch(cluster, patch));
    expect((await scene.shoot(cluster)).spec.purpose).toBe('evaluation');
  });

  it.concurrent('may be accepted, which writes nothing', async () => {
    const cluster = await drifted('accepted');
    await scene.ended(await scene.patch(cluster, { spec: { purpose: 'development' } }));
    expect(await scene.system.cluster(cluster)).toMatchObject({ attention: null, spec: { purpose: 'development' } });
    expect(scene.landed('accepted')).toHaveLength(1);
  });

  it.concurrent("gets another value only by an admin's override", async () => {
    const cluster = await planned('overridden');
    const patch = { spec: { purpose: 'testing' } };
    expect((await tryPatch(cluster, patch)).status).toBe(422);
    expect((await tryPatch(cluster, patch, '?override=true', callers.provisioner)).status).toBe(403);
    await scene.ended(bodyOf(await tryPatch(cluster, patch, '?override=true'), 202));
    expect((await scene.shoot(cluster)).spec.purpose).toBe('testing');
  });
});

it.concurrent('a tenant cannot write back a key under gardener.cloud that an operator took off', async () => {
  const annotations = { 'shoot.gardener.cloud/skip-cleanup': 'true' };
  const cluster = await planned('steered', { annotations });
  expect((await tryPatch(cluster, { annotations }, '', callers.provisioner)).status).toBe(202);
  await scene.kubectl.annotate('steered', { 'shoot.gardener.cloud/skip-cleanup': null });
  expect((await tryPatch(cluster, { annotations }, '', callers.provisioner)).status).toBe(403);
});

describe('what runs', () => {
  it.concurrent("is shown, and another image's version is left to Gardener", async () => {
    const spec = {
      ...specWithWorkers(),
      ...OWN_PROFILE,
      ...pools(imaged({ name: 'alpha' })),
      kubernetes: { version: '1.33' },
    };
    const cluster = await scene.system.createReadyCluster({ spec });
    const running = { name: 'a', minimum: 1, maximum: 2, machineType: 'local', kubernetesVersion: '1.33.5' };
    expect(cluster.shoot?.workers).toEqual([{ ...running, image: { name: 'alpha', version: '3.1.0' } }]);
    await scene.system.waitFor(cluster, ({ shoot }) => shoot?.versionExpiresAt === '2099-01-01T00:00:00.000Z');

    const patch = { spec: { ...pools(imaged({ name: 'beta' })), kubernetes: { version: '1.34' } } };
    expect((await scene.ended(await scene.patch(cluster, patch))).status).toBe('succeeded');
    expect((await scene.system.cluster(cluster)).shoot).toMatchObject({
      workers: [{ image: { name: 'beta', version: '7.0.0' } }],
      versionExpiresAt: null,
    });
  });

  it.concurrent('cannot be taken back by restating a version that maintenance raised', async () => {
    const [old, raised] = ['1.0.0', '1.1.0'].map((version) => ({ spec: pools(imaged({ name: 'local', version })) }));
    const cluster = await scene.system.createReadyCluster({ spec: { ...specWithWorkers(), ...old.spec } });
    expect((await scene.ended(bodyOf(await operate(cluster, 'maintain'), 202))).status).toBe('succeeded');
    expect((await scene.system.cluster(cluster)).shoot?.workers[0].image?.version).toBe('1.1.0');
    expect((await tryPatch(cluster, old)).body.errors).toEqual([
      { path: 'spec.provider.workers[0].machine.image.version', message: expect.stringContaining('"1.1.0"') },
    ]);

    await scene.ended(await scene.patch(cluster, raised));
    await scene.ended(await scene.patch(cluster, old));
    expect((await scene.shoot(cluster)).spec.provider.workers[0].machine.image.version).toBe('1.0.0');
  });

  it.concurrent("has a Quota's lifetime, of which a protected cluster warns", async () => {
    const cluster = await scene.system.createReadyCluster({ script: 'quota-lifetime:3600', deletionProtection: true });
    const { shoot, warnings } = await scene.system.waitFor(cluster, ({ shoot }) => shoot?.expiresAt);
    const { annotations } = (await scene.shoot(cluster)).metadata;
    expect(Date.parse(shoot!.expiresAt!)).toBe(Date.parse(annotations['shoot.gardener.cloud/expiration-timestamp']));
    expect(warnings).toEqual([{ path: 'deletionProtection', message: expect.stringContaining(shoot!.expiresAt!) }]);
  });
});

describe("Gardener's operations", () => {
  it.concurrent('run each time that they are asked for, by the route or by the annotation', async () => {
    const cluster = await scene.system.createReadyCluster();
    const byRoute = async () => bodyOf(await operate(cluster, 'reconcile'), 202);
    const byPatch = () => scene.patch(cluster, { annotations: { [OPERATION]: 'reconcile' } });
    for (const ask of [byRoute, byRoute, byPatch, byPatch]) {
      const { generation } = (await scene.shoot(cluster)).metadata;
      expect((await scene.ended(await ask())).status).toBe('succeeded');
      expect((await scene.shoot(cluster)).status.observedGeneration).toBe(generation + 1);
    }
    expect((await scene.system.cluster(cluster)).annotations).toEqual({});
  });

  it.concurrent("rotate credentials, and fail in Gardener's words out of turn", async () => {
    const cluster = await scene.system.createReadyCluster();
    const run = async (type: string) => scene.ended(bodyOf(await operate(cluster, type), 202));
    const phase = async () => (await scene.system.cluster(cluster)).shoot?.credentials.certificateAuthorities?.phase;
    expect((await operate(cluster, 'rotate-everything')).body.errors).toMatchObject([{ path: 'type' }]);
    expect(await run('rotate-ca-complete')).toMatchObject({ status: 'failed', error: { code: 'garden_refused' } });
    expect([(await run('rotate-ca-start')).status, await phase()]).toEqual(['succeeded', 'Prepared']);
    expect([(await run('rotate-ca-complete')).status, await phase()]).toEqual(['succeeded', 'Completed']);
  });

  it.concurrent('do not replace one that Gardener has not started', async () => {
    const cluster = await scene.system.createReadyCluster({ tenant: 'waiting' });
    bodyOf(await scene.api.post('/v1/admin/pauses', { scope: 'all', reason: 'test', tenant: 'waiting' }), 201);
    bodyOf(await operate(cluster, 'rotate-ca-start'), 202);
    expect((await operate(cluster, 'reconcile')).body.code).toBe('invalid_state');
  });
});

describe('no drift comes of', () => {
  it.concurrent("a Shoot's export, with Gardener's keys and ours", async () => {
    const original = await scene.system.createReadyCluster({ labels: { team: 'a' } });
    const { metadata } = await scene.shoot(original);
    const annotations = { ...metadata.annotations, 'shoot.gardener.cloud/tasks': 'deployInfrastructure' };
    const labels = { ...metadata.labels, 'shoot.gardener.cloud/status': 'unhealthy' };
    const manifest = {
      ...shootManifest({ name: 'copy' }),
      metadata: { ...metadata, name: 'copy', labels, annotations },
    };
    const copy = bodyOf(await scene.api.post('/v1/clusters', manifest), 202);

    expect([copy.labels, copy.annotations]).toEqual([{ team: 'a' }, {}]);
    expect((await settled(copy)).attention).toBeNull();
  });

  it.concurrent('what scheduling adds to lists, which an update keeps', async () => {
    const spec = {
      ...workerlessSpec(),
      dns: { domain: 'own.example.com', providers: [{ type: 'local' }] },
      extensions: [{ type: 'mine' }],
    };
    const cluster = await scene.system.createReadyCluster({ spec });
    await scene.ended(await scene.patch(cluster, { spec: { extensions: [{ type: 'mine', disabled: true }] } }));

    expect((await scene.shoot(cluster)).spec).toMatchObject({
      dns: { providers: [{ primary: true }] },
      extensions: [{ type: 'mine', disabled: true }, { type: 'shoot-dns-service' }],
    });
    expect((await scene.system.cluster(cluster)).attention).toBeNull();
  });

  it.concurrent("a change of an adopted Shoot's default, until a PATCH has set that field", async () => {
    await scene.kubectl.createShoot({ name: 'inherited' });
    await scene.kubectl.waitUntilSettled('inherited');
    const [{ cluster }] = bodyOf(
      await scene.api.post('/v1/admin/adoptions', { shoots: [{ name: 'inherited' }] }),
      200,
    ).items;
    await scene.kubectl.patchShoot('inherited', { spec: { purpose: 'development' } });
    expect((await settled(cluster)).attention).toBeNull();

    await scene.ended(await scene.patch(cluster, { spec: { purpose: 'testing' } }));
    await scene.kubectl.patchShoot('inherited', { spec: { purpose: 'development' } });
    await scene.attention(cluster, 'drift', 'spec.purpose');
  });
});

describe('a dry run of a PATCH', () => {
  it.concurrent("lists the changes with Gardener's choices, and stores nothing", async () => {
    const spec = { ...specWithWorkers(), ...pools(pool()), kubernetes: { version: '1.33' } };
    const cluster = await scene.system.createReadyCluster({ spec });
    const { generation } = (await scene.shoot(cluster)).metadata;
    const changed = { ...pools(pool({ maximum: 5 })), kubernetes: { version: '1.34' }, hibernaton: { enabled: true } };
    const patch = { spec: changed, labels: { team: 'b' }, deletionProtection: true };
    const { changes, warnings } = bodyOf(await tryPatch(cluster, patch, '?dryRun=true'), 200);

    expect(changes.toSorted((a: any, b: any) => a.path.localeCompare(b.path))).toEqual([
      { path: 'deletionProtection', from: false, to: true },
      { path: 'labels.team', from: null, to: 'b' },
      { path: 'spec.kubernetes.version', from: '1.33.5', to: '1.34.3' },
      { path: 'spec.provider.workers[a].maximum', from: 2, to: 5 },
    ]);
    expect(warnings).toEqual([{ path: 'spec.hibernaton', message: expect.stringContaining('hibernation') }]);
    expect(await scene.system.cluster(cluster)).toMatchObject({
      spec,
      labels: {},
      warnings: [],
      operation: { type: 'provision' },
    });
    expect((await scene.shoot(cluster)).metadata.generation).toBe(generation);

    const refused = await tryPatch(cluster, { spec: pools(pool({ minimum: 0, maximum: 0 })) }, '?dryRun=true');
    expect([refused.status, refused.body.code]).toEqual([422, 'garden_refused']);
  });
});

it.concurrent.each([
  ['spec.provider.workers[0].minimum', pools(pool({ minimum: 3 }))],
  ['spec.kubernetes.version', { kubernetes: { version: 'v1.34' } }],
])('a bad %s is refused by its field, on create and on update', async (path, fields) => {
  const spec = { ...specWithWorkers(), ...pools(pool()) };
  const created = await scene.api.post('/v1/clusters', { name: 'bad', spec: { ...spec, ...fields } });
  const updated = await tryPatch(await scene.system.createCluster({ spec }), { spec: fields });
  expect([created.body.errors, updated.body.errors]).toMatchObject([[{ path }], [{ path }]]);
});

it.concurrent("Gardener's warnings are shown on the cluster and in its history, until the spec changes", async () => {
  const cluster = await scene.system.createReadyCluster();
  const warnings = ['spec.purpose is about to be retired'];
  const headers = { warning: `299 - "${warnings[0]}"` };
  const stop = scene.system.garden.intercept(async ({ name, verb }) => {
    if (name !== cluster.name || verb !== 'patch') return;
    stop();
    return {
      respond: { status: 200, headers, body: await scene.kubectl.patchShoot(name, { spec: { purpose: 'testing' } }) },
    };
  });
  await scene.ended(await scene.patch(cluster, { spec: { purpose: 'testing' } }));
  expect((await scene.system.cluster(cluster)).warnings).toEqual([{ path: 'spec.purpose', message: warnings[0] }]);
  expect(await scene.system.transitions(cluster)).toContainEqual(
    expect.objectContaining({ reason: 'garden_warning', evidence: { warnings } }),
  );
  expect((await scene.patch(cluster, { spec: { purpose: 'development' } })).warnings).toEqual([]);
});

it.concurrent('a Shoot whose annotations are full is deleted all the same', async () => {
  const cluster = await scene.system.createReadyCluster({ annotations: { small: 'stays' } });
  const refused = await tryPatch(cluster, { annotations: { big: 'x'.repeat(250 * 1024) } });
  expect(refused.body.errors).toMatchObject([{ path: 'annotations' }]);
  const used = Object.entries((await scene.shoot(cluster)).metadata.annotations)
    .flat()
    .join('').length;
  await scene.kubectl.annotate(cluster.name, { big: 'x'.repeat(256 * 1024 - used - 10) });

  const { closedAt } = await scene.system.waitFor(await scene.system.deleteCluster(cluster), 'deleted');
  expect(Date.parse(closedAt!)).toBeGreaterThan(Date.parse(cluster.createdAt));
  expect(await scene.system.transitions(cluster)).toContainEqual(
    expect.objectContaining({ reason: 'annotations_removed', evidence: { keys: ['big'] } }),
  );
});

describe('allowedActions', () => {
  const ESCALATIONS = ['hold', 'resume', 'purge', 'unblock', 'force', 'remove_finalizer'];
  function send(api: any, { id, deletion }: any, action: string) {
    const path = `/v1/clusters/${id}`;
    if (
      ESCALATIONS.includes(action) ||
      (action === 'retry' && deletion) ||
      (action === 'restore' && api === callers.operator)
    )
      return api.post(`/v1/admin/clusters/${id}/escalations`, {
        action,
        reason: 'test',
        ...(action === 'remove_finalizer' && { finalizer: 'a/b' }),
      });
    if (action === 'release') return api.post(`/v1/admin/clusters/${id}/release`);
    if (action === 'delete') return api.delete(path);
    if (action === 'update') return api.patch(path, { labels: { changed: 'yes' } });
    if (action.endsWith('protect')) return api.patch(path, { deletionProtection: action === 'protect' });
    return api.post(
      `${path}/${action}`,
      { operations: { type: 'reconcile' }, kubeconfig: { access: 'viewer' } }[action],
    );
  }
  const retained = async (name: string) => {
    const cluster = await planned(name, { policy: 'kept' });
    return scene.system.waitFor(await scene.system.deleteCluster(cluster), 'retained');
  };
  const locked = (name: string) => planned(name, { plan: 'locked', deletionProtection: true });

  // In each row, an action leaves the cluster in a state that allows the next.
  it.concurrent.each([
    ['viewer', 'ready', planned, []],
    [
      'provisioner',
      'ready',
      planned,
      ['kubeconfig', 'operations', 'update', 'hibernate', 'wake', 'protect', 'unprotect', 'delete'],
    ],
    ['provisioner', 'locked', locked, ['kubeconfig', 'operations', 'update', 'hibernate', 'wake']],
    ['provisioner', 'retained', retained, ['delete', 'restore']],
    ['operator', 'retained', retained, ['hold', 'resume', 'purge']],
    ['operator', 'kept', retained, ['restore']],
    ['admin', 'locked', locked, ['kubeconfig', 'operations', 'update', 'hibernate', 'wake', 'unprotect', 'release']],
  ])('tell the role %s what a %s cluster accepts, and what it refuses', async (role, kind, make, actions) => {
    const api = callers[role] ?? scene.api;
    const cluster = await make(`${role.slice(0, 4)}-${kind}`);
    const [{ allowedActions }] = await api.listAll(`/v1/clusters?name=${cluster.name}`);
    for (const { action, allowed, reason } of allowedActions) {
      if (allowed) expect(role === 'operator' ? ['hold', 'purge', 'restore'] : actions).toContain(action);
      else expect(reason).toMatch(/\w/);
      // A pause is lifted by a route of its own.
      if (allowed || action === 'lift_pause') continue;
      // What is not offered is refused, or has no effect, like protecting a protected cluster.
      expect([action === 'kubeconfig' ? 200 : 202, 403, 409]).toContain((await send(api, cluster, action)).status);
      const { state, hold, deletionProtection, labels, operation, deletion } = cluster;
      const unchanged = { state, hold, deletionProtection, labels, operation: { id: operation?.id }, deletion };
      expect({ action, ...(await scene.system.cluster(cluster)) }).toMatchObject({ action, ...unchanged });
    }
    for (const action of actions) {
      const current = bodyOf(await api.get(`/v1/clusters/${cluster.id}`), 200);
      expect(current.allowedActions).toContainEqual(expect.objectContaining({ action, allowed: true }));
      expect([action, (await send(api, current, action)).status]).toEqual([
        action,
        action === 'kubeconfig' ? 200 : 202,
      ]);
    }
  });
});

it("a version's expiry follows the cloud profile, though the Shoot does not change", async () => {
  const expiring = (expirationDate: string) => ({ kubernetes: { versions: [{ version: '1.33.5', expirationDate }] } });
  await scene.kubectl.createNamespacedProfile('moving', expiring('2098-01-01T00:00:00Z'));
  const cloudProfile = { name: 'moving', kind: 'NamespacedCloudProfile' };
  const cluster = await scene.system.createReadyCluster({
    spec: { ...workerlessSpec(), cloudProfile, kubernetes: { version: '1.33.5' } },
  });
  await scene.system.waitFor(cluster, ({ shoot }) => shoot?.versionExpiresAt?.startsWith('2098'));

  const path = `/apis/core.gardener.cloud/v1beta1/namespaces/${cluster.namespace}/namespacedcloudprofiles/moving/status`;
  await scene.kubectl.kube.patch(path, { status: { cloudProfileSpec: expiring('2097-01-01T00:00:00Z') } });
  // A worker looks at its start, which spares this test the wait for the next round.
  await scene.system.addWorker();
  await scene.system.waitFor(cluster, ({ shoot }) => shoot?.versionExpiresAt?.startsWith('2097'));
});
