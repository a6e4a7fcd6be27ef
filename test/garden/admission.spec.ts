import { mergePatch } from '@app/lifecycle';
import { APPLY_PATCH, shootManifest, specWithWorkers, workerlessSpec } from '../../apps/devstack/src/garden/index.js';
import { untilPasses } from '../support/index.js';
import { bareGarden, CONFIRMATION, FORCE, newName, OPERATION, refusal, type BareGarden } from './bare-garden.js';

const OTHER_UID = '7b1e6a52-0c1d-4f0e-9a55-2f6d8c3b9e10';

let g: BareGarden;
beforeAll(async () => void (g = await bareGarden()));
afterAll(() => g.stop());

const workerless = (change) => ({ spec: mergePatch(workerlessSpec() as any, change) });
const withWorkers = (change) => ({ spec: mergePatch(specWithWorkers() as any, change) });
const aPool = (change = {}) => ({ name: 'pool', machine: { type: 'local' }, minimum: 1, maximum: 2, ...change });
const withPools = (...workers) => withWorkers({ provider: { workers } });
const aSecret = { name: 'a', resourceRef: { apiVersion: 'v1', kind: 'Secret', name: 'dns' } };
const dryRun = (shoot) => g.client.create<any>(`${g.path()}?dryRun=All`, shootManifest({ name: 'tried', ...shoot }));

describe('creating a Shoot', () => {
  it.each([
    ['a name of 22 characters with the project', { name: 'x'.repeat(15) }, 422, '21 characters'],
    ['two hyphens in a row', { name: 'a--b' }, 422, 'metadata.name'],
    ['a dot in the name', { name: 'a.b' }, 422, 'DNS label'],
    ['no region', workerless({ region: null }), 422, 'spec.region'],
    ['no provider', workerless({ provider: null }), 422, 'spec.provider.type'],
    ['no profile', workerless({ cloudProfile: null }), 422, 'spec.cloudProfile.name'],
    ['both ways to name a profile', workerless({ cloudProfileName: 'local' }), 500, 'cloudProfileName'],
    ['an unknown kind of profile', workerless({ cloudProfile: { kind: 'Profile' } }), 500, 'Profile'],
    ['a seed that it may not choose', workerless({ seedName: 'local' }), 403, 'shoots/binding'],
    ['a resource that it may not read', workerless({ resources: [aSecret] }), 403, 'get secrets "dns"'],
    ['an unknown profile', workerless({ cloudProfile: { name: 'nope' } }), 500, 'nope'],
    ['another provider', workerless({ provider: { type: 'aws' } }), 403, 'spec.provider.type'],
    ['an unknown region', workerless({ region: 'moon' }), 403, '"local-2"'],
    ['an unknown version', workerless({ kubernetes: { version: '1.34.99' } }), 403, 'version'],
    ['an expired version', workerless({ kubernetes: { version: '1.32.9' } }), 403, 'version'],
    ['a version that is a number', workerless({ kubernetes: { version: 1.34 } }), 400, 'type string'],
    ['a binding with no workers', workerless({ credentialsBindingName: 'x' }), 422, 'workerless'],
    ['a bad schedule', workerless({ hibernation: { schedules: [{ start: 'noon' }] } }), 422, 'cron'],
    ['workers with no binding', withWorkers({ credentialsBindingName: null }), 422, 'exactly one'],
    ['workers with no network', withWorkers({ networking: null }), 422, 'networking.type'],
    ['a secret binding on 1.35', withWorkers({ credentialsBindingName: null, secretBindingName: 'x' }), 422, '1.34'],
    ['an unusable machine type', withPools(aPool({ machine: { type: 'local-retired' } })), 403, 'machine.type'],
    ['an unknown zone', withPools(aPool({ zones: ['nowhere'] })), 403, 'zones'],
    ['a minimum over the maximum', withPools(aPool({ minimum: 3 })), 422, 'maximum'],
    ['two pools of one name', withPools(aPool(), aPool()), 422, 'Duplicate'],
    ['no pool for system components', withPools(aPool({ systemComponents: { allow: false } })), 422, 'system'],
    ["Gardener's finalizer", { finalizers: ['gardener'] }, 422, 'finalizers'],
    ['the force annotation', { annotations: { [FORCE]: 'true' } }, 422, 'deletionTimestamp'],
    ['an unknown operation', { annotations: { [OPERATION]: 'explode' } }, 422, 'explode'],
    ['an unknown seed', workerless({ seedName: 'elsewhere' }), 500, 'could not find referenced seed'],
    ['over 256 KiB of annotations with its own', { annotations: { a: 'x'.repeat(256 * 1024 - 20) } }, 422, '262144'],
    ['a mistyped script', { script: 'delete-error:ERR_TYPO' }, 422, 'ERR_TYPO'],
  ])('refuses %s', async (_name, shoot, status, text) => {
    await expect(dryRun(shoot)).rejects.toMatchObject(refusal(status, text));
  });

  it('accepts a name of 21 characters with the project', async () => {
    expect((await dryRun({ name: 'x'.repeat(14) })).spec.kubernetes.version).toBe('1.35.1');
  });

  it('resolves short versions, fills in defaults and drops unknown fields', async () => {
    const workers = [aPool({ colour: 'red', providerConfig: { any: 1 } })];
    const { spec } = await dryRun(withWorkers({ kubernetes: { version: '1.33' }, colour: 1, provider: { workers } }));
    expect(spec).toMatchObject({ purpose: 'evaluation', kubernetes: { version: '1.33.5' } });
    expect(spec.provider.workers).toMatchObject([
      { maxSurge: 1, machine: { image: { name: 'local', version: '1.1.0' } }, providerConfig: { any: 1 } },
    ]);
    expect(JSON.stringify(spec)).not.toContain('colour');
  });

  it('warns of each unknown field, and refuses them when asked to be strict', async () => {
    const manifest = shootManifest({ name: 'tried', ...workerless({ hibernaton: {}, colour: 1 }) });
    const reply = await g.client.open(
      'POST',
      `${g.path()}?dryRun=All`,
      { 'content-type': 'application/json' },
      JSON.stringify(manifest),
    );
    expect(reply.resume().headers.warning).toMatch(/^299 - .*spec\.colour.*spec\.hibernaton/);
    const strictly = g.client.create(`${g.path()}?dryRun=All&fieldValidation=Strict`, manifest);
    await expect(strictly).rejects.toMatchObject(refusal(400, 'spec.hibernaton'));
  });

  it('takes a reference to a resource once a Role allows reading it', async () => {
    const rbac = `/apis/rbac.authorization.k8s.io/v1/namespaces/${g.garden.namespaces[0]}`;
    const metadata = { name: 'references' };
    const rules = [{ apiGroups: [''], resources: ['configmaps'], resourceNames: ['audit'], verbs: ['get'] }];
    await g.admin.kube.create(`${rbac}/roles`, { metadata, rules });
    await g.admin.kube.create(`${rbac}/rolebindings`, {
      metadata,
      roleRef: { kind: 'Role', ...metadata },
      subjects: [{ kind: 'User', name: g.garden.user.name }],
    });
    const resources = [{ name: 'a', resourceRef: { apiVersion: 'v1', kind: 'ConfigMap', name: 'audit' } }];
    await untilPasses(async () => expect((await dryRun(workerless({ resources }))).spec.resources).toEqual(resources));
  });

  it('judges by the merged result of a NamespacedCloudProfile', async () => {
    await g.admin.createNamespacedProfile('own', { regions: [{ name: 'annex' }] });
    const cloudProfile = { kind: 'NamespacedCloudProfile', name: 'own' };
    expect((await dryRun(workerless({ cloudProfile, region: 'annex' }))).spec.region).toBe('annex');
    await expect(dryRun(workerless({ cloudProfile }))).rejects.toMatchObject(refusal(403, 'annex'));
  });
});

describe('changing a Shoot', () => {
  let shared: string;
  beforeAll(async () => {
    shared = await g.ready(undefined, withWorkers({ kubernetes: { version: '1.33.5' } }).spec);
  });

  it.each([
    ['another region', { spec: { region: 'local-2' } }, 422, 'immutable'],
    ['another pod range', { spec: { networking: { pods: '10.1.0.0/16' } } }, 422, 'immutable'],
    ['a patch downgrade', { spec: { kubernetes: { version: '1.33.2' } } }, 422, 'downgrade'],
    ['a skipped minor', { spec: { kubernetes: { version: '1.35.1' } } }, 422, 'skip'],
    ['no version, which means the newest', { spec: { kubernetes: { version: null } } }, 422, 'skip'],
    ['credentials that it may not read', { spec: { credentialsBindingName: 'other' } }, 403, 'get secrets'],
    ['another uid', { metadata: { uid: OTHER_UID } }, 422, 'metadata.uid'],
    ['another uid and its version', { metadata: { uid: OTHER_UID, resourceVersion: '1' } }, 409, ''],
    ['no more workers', { spec: { provider: { workers: null } } }, 422, 'switch'],
    ['an unknown seed', { spec: { seedName: 'other' } }, 500, 'seed "other" not found'],
    ['no more seed', { spec: { seedName: null } }, 403, 'binding'],
    ["the removal of Gardener's finalizer", { metadata: { finalizers: [] } }, 403, 'finalizer'],
    ['a stale version, before anything else', { metadata: { resourceVersion: '1' }, spec: { region: 'x' } }, 409, ''],
  ])('refuses %s', async (_name, patch, status, text) => {
    await expect(g.client.patch(g.path(shared), patch)).rejects.toMatchObject(refusal(status, text));
  });

  it.concurrent('consumes reconcile, keeps a retry that does not fit, and shows no other trace', async () => {
    const name = await g.ready();
    const before = await g.admin.annotate(name, { [OPERATION]: 'retry' });
    expect(before.metadata.annotations?.[OPERATION]).toBe('retry');
    const after = await g.client.patch<any>(g.path(name), { metadata: { annotations: { [OPERATION]: 'reconcile' } } });
    expect(after.metadata.annotations?.[OPERATION]).toBeUndefined();
    expect(after.metadata.generation).toBe(before.metadata.generation + 1);
    expect(after.spec).toEqual(before.spec);
    const replaced = await g.admin.kube.request<any>('PUT', g.path(name), await g.admin.waitUntilSettled(name));
    expect(replaced.body.metadata.generation).toBe(after.metadata.generation);
  });

  it.concurrent('judges the spec on a write of metadata too', async () => {
    const name = await g.ready();
    await g.admin.setScript(name, 'outdated-spec');
    await expect(g.admin.deleteShoot(name)).rejects.toMatchObject(refusal(422, 'featureGates'));
    await g.admin.setScript(name, 'healthy');
    await g.admin.deleteShoot(name);
  });

  it.concurrent('puts back the labels that it derives from the spec', async () => {
    const labels = {
      'provider.extensions.gardener.cloud/local': null,
      'provider.extensions.gardener.cloud/aws': 'true',
    };
    const { metadata } = await g.admin.patchShoot(await g.ready(), { metadata: { labels } });
    expect(metadata.labels).toEqual({
      'name.seed.gardener.cloud/local': 'true',
      'provider.extensions.gardener.cloud/local': 'true',
      'shoot.gardener.cloud/status': 'healthy',
    });
  });

  it.concurrent('refuses hibernation while the constraint is not True', async () => {
    const name = await g.ready('hibernation-refused');
    const hibernate = () => g.admin.patchShoot(name, { spec: { hibernation: { enabled: true } } });
    await expect(hibernate()).rejects.toMatchObject(refusal(403, 'HibernationPossible'));
    await g.admin.setScript(name, 'healthy');
    await g.admin.waitForShoot(name, ({ status }) => status?.constraints?.[0]?.status === 'True');
    expect((await hibernate()).spec.hibernation).toEqual({ enabled: true });
  });

  it.concurrent('applies a finalizer under its own manager, and removes it again', async () => {
    const name = await g.ready();
    const { apiVersion, kind, metadata } = (await g.admin.getShoot(name))!;
    const apply = (finalizers) =>
      g.client.apply<any>(g.path(name), { apiVersion, kind, metadata: { name, uid: metadata.uid, finalizers } }, 'me');
    expect((await apply(['example.com/a'])).metadata).toMatchObject({
      finalizers: ['gardener', 'example.com/a'],
      generation: metadata.generation,
    });
    expect((await apply(undefined)).metadata.finalizers).toEqual(['gardener']);
  });

  it.concurrent('lets apply create a missing Shoot, unless it carries a uid', async () => {
    const name = newName();
    const apply = async (extra) =>
      g.client.request('PATCH', `${g.path(name)}?fieldManager=me`, shootManifest({ name, ...extra }), APPLY_PATCH);
    expect((await apply({ uid: OTHER_UID })).status).toBe(409);
    expect((await apply({})).status).toBe(201);
  });
});

describe('deleting a Shoot', () => {
  it.concurrent('needs a confirmation that Go reads as true, and remembers who gave it first', async () => {
    const name = await g.ready();
    const confirm = async (client, value) =>
      (await client.patch(g.path(name), { metadata: { annotations: { [CONFIRMATION]: value } } })).metadata.annotations[
        'deletion.gardener.cloud/confirmed-by'
      ];
    expect(await confirm(g.client, 'yes')).toBeUndefined();
    await expect(g.client.delete(g.path(name))).rejects.toMatchObject({
      status: 403,
      message: expect.stringMatching(/^shoots.core.gardener.cloud "s\d+" is forbidden: /),
    });
    expect(await confirm(g.client, 'T')).toBe(g.garden.user.name);
    expect(await confirm(g.admin.kube, '1')).toBe(g.garden.user.name);
    await g.client.delete(g.path(name));
    await g.admin.waitUntilGone(name);
  });

  it.concurrent('ignores a grace period, and answers with the Shoot, or a Status if nothing holds it', async () => {
    const [held, free] = await Promise.all([g.ready('manual'), g.create('unscheduled')]);
    const remove = async (name, preconditions = {}) => {
      await g.admin.annotate(name, { [CONFIRMATION]: 'true' });
      return g.client.delete<any>(g.path(name), { gracePeriodSeconds: 3600, preconditions });
    };
    await expect(remove(held, { uid: OTHER_UID })).rejects.toMatchObject(refusal(409));
    const { metadata } = await remove(held);
    expect(metadata.deletionGracePeriodSeconds).toBe(0);
    expect(Date.parse(metadata.deletionTimestamp)).toBeLessThanOrEqual(Date.now());
    expect(await remove(free)).toMatchObject({ kind: 'Status', status: 'Success' });
  });

  it.concurrent('needs a second subject under dual approval', async () => {
    const [name, labels] = [newName(), { guarded: 'yes' }];
    await g.admin.setDualApproval([{ resource: 'shoots', selector: { matchLabels: labels } }]);
    await g.client.create(g.path(), shootManifest({ name, labels, annotations: { [CONFIRMATION]: 'true' } }));
    await expect(g.client.delete(g.path(name))).rejects.toMatchObject(refusal(403, 'another subject'));
    await g.admin.deleteShoot(name, { confirm: false });
    await g.admin.waitUntilGone(name);
  });

  it.concurrent('is refused during a migration', async () => {
    const name = await g.ready();
    await g.admin.patchStatus(name, { lastOperation: { type: 'Migrate' } });
    await expect(g.admin.deleteShoot(name)).rejects.toMatchObject(refusal(403, 'Migrate'));
  });

  it.concurrent('freezes the spec, and takes force only with a listed code and never back', async () => {
    const name = await g.deleting('manual');
    const force = (value) => g.admin.annotate(name, { [FORCE]: value });
    const report = (code) => g.admin.patchStatus(name, { lastErrors: [{ description: 'x', codes: [code] }] });
    const hibernating = g.admin.patchShoot(name, { spec: { hibernation: { enabled: true } } });
    await expect(hibernating).rejects.toMatchObject(refusal(422, 'being deleted'));
    await report('ERR_INFRA_QUOTA_EXCEEDED');
    await expect(force('true')).rejects.toMatchObject(refusal(422, 'error codes'));
    const { generation } = (await report('ERR_INFRA_DEPENDENCIES')).metadata;
    expect((await force('true')).metadata.generation).toBe(generation + 1);
    expect((await force('True')).metadata.generation).toBe(generation + 1);
    await expect(force(null)).rejects.toMatchObject(refusal(422, 'cannot be removed'));
    await g.admin.finishDeletion(name);
    await g.admin.waitUntilGone(name);
  });
});
