import { specWithWorkers, workerlessSpec, type KubeClient } from '../../apps/devstack/src/garden/index.js';
import { bareGarden, clientFor, refusal, type BareGarden } from './bare-garden.js';

let g: BareGarden;
const clients: KubeClient[] = [];
beforeAll(async () => void (g = await bareGarden()));
afterAll(async () => {
  for (const client of clients) client.close();
  await g.stop();
});

const ask = (name, expirationSeconds?, role = 'admin') =>
  g.client.create<any>(`${g.path(name)}/${role}kubeconfig`, { spec: { expirationSeconds } });

async function enter(name, role?, address?) {
  clients.push(clientFor(atob((await ask(name, 600, role)).status.kubeconfig), address));
  return clients.at(-1)!;
}

it.concurrent('refuses a kubeconfig that is too short or too early, and cuts a long one to a day', async () => {
  const name = await g.ready();
  await expect(ask(name, 599)).rejects.toMatchObject(refusal(422, 'expirationSeconds'));
  await expect(ask(await g.create('unscheduled'))).rejects.toMatchObject(refusal(422, 'advertisedAddresses'));
  await expect(ask('missing')).rejects.toMatchObject({ status: 404, details: { name: 'missing' } });
  const { expirationTimestamp } = (await ask(name, 10 * 86_400)).status;
  expect(Math.round((Date.parse(expirationTimestamp) - Date.now()) / 3_600_000)).toBe(24);
});

it.concurrent('lets a viewer read, but neither write nor see Secrets', async () => {
  const name = await g.ready();
  const [admin, viewer] = [await enter(name), await enter(name, 'viewer')];
  const path = '/api/v1/namespaces/default/configmaps';
  await admin.create(path, { metadata: { name: 'a' } });
  expect(await viewer.list(path)).toHaveLength(1);
  await expect(viewer.delete(`${path}/a`)).rejects.toMatchObject(refusal(403));
  await expect(viewer.list('/api/v1/secrets')).rejects.toMatchObject(refusal(403));
  await expect(admin.get(g.path())).rejects.toMatchObject(refusal(404));
});

it.concurrent('shows each Shoot only its own objects, with deletions backdated', async () => {
  const [one, other] = await Promise.all([g.ready(), g.ready()]);
  await (await g.admin.inside(one)).createPod({ name: 'web', namespace: 'shop', terminatingForSeconds: 3600 });
  await (await g.admin.inside(other)).createPod({ name: 'web', namespace: 'shop' });
  const cluster = await enter(one);
  const pods = await cluster.list<any>('/api/v1/pods?fieldSelector=metadata.namespace=shop');
  expect(pods).toMatchObject([{ metadata: { name: 'web', namespace: 'shop' } }]);
  expect(Date.parse(pods[0].metadata.deletionTimestamp)).toBeLessThan(Date.now() - 3_599_000);
  const namespaces = await cluster.list<any>('/api/v1/namespaces?labelSelector=kubernetes.io/metadata.name!=default');
  expect(namespaces.map(({ metadata }) => metadata.name)).toEqual(['kube-system', 'shop']);
  await cluster.delete('/api/v1/namespaces/shop/pods/web', { gracePeriodSeconds: 0 });
  expect(await cluster.list('/api/v1/pods')).toEqual([]);
  expect(await (await enter(other)).list('/api/v1/pods')).toHaveLength(1);
});

it.concurrent('shows every write in the next list, which mostly comes from the cache', async () => {
  const cluster = await enter(await g.ready());
  const path = '/api/v1/namespaces/default/configmaps';
  const listed = async () => (await cluster.list<any>(path)).map(({ metadata, data }) => metadata.name + data.value);
  for (let round = 0; round < 10; round++) {
    for (const name of ['a', 'b']) await cluster.create(path, { metadata: { name }, data: { value: '1' } });
    expect(await listed()).toEqual(['a1', 'b1']);
    await cluster.patch(`${path}/a`, { data: { value: '2' } });
    expect(await listed()).toEqual(['a2', 'b1']);
    await cluster.delete(`${path}/b`);
    await cluster.patch(`${path}/a`, { data: { value: '2' } });
    expect(await listed()).toEqual(['a2']);
    await cluster.delete(`${path}/a`);
  }
});

it.concurrent('furnishes a Shoot that has workers with what force would leak', async () => {
  const name = await g.ready(undefined, specWithWorkers());
  const cluster = await enter(name);
  const [nodes, services, volumes] = await Promise.all(
    ['nodes', 'services', 'persistentvolumes'].map((resource) => cluster.list<any>(`/api/v1/${resource}`)),
  );
  const named = expect.stringContaining(`--${name}`);
  expect(nodes).toMatchObject([{ spec: { providerID: named } }, { spec: { providerID: named } }]);
  expect(services).toMatchObject([{ status: { loadBalancer: { ingress: [{ hostname: named }] } } }]);
  expect(volumes).toMatchObject([{ spec: { csi: { volumeHandle: named } } }]);
});

it.concurrent('stores a webhook that is down without ever calling it', async () => {
  const cluster = await g.admin.inside(await g.ready());
  const webhook = {
    name: 'down.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { service: { namespace: 'default', name: 'missing' } },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['pods'], operations: ['CREATE'] }],
  };
  const kind = 'ValidatingWebhookConfiguration';
  const manifest = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    metadata: { name: 'a' },
    webhooks: [webhook],
  };
  expect(await cluster.create(manifest)).toMatchObject(manifest);
  await g.ready(); // Gives the API server time to load it.
  expect((await cluster.createPod({ name: 'web' })).metadata.name).toBe('web');
});

it.concurrent.each([
  ['hibernated', undefined, { ...workerlessSpec(), hibernation: { enabled: true } }],
  ['unreachable', 'unreachable', undefined],
])('issues a kubeconfig for a cluster that is %s, where nothing answers', async (_name, script, spec) => {
  const cluster = await enter(await g.ready(script, spec));
  await expect(cluster.get('/version')).rejects.toMatchObject({ code: 'ECONNRESET' });
});

it.concurrent('drops-api-server answers while workers go, and no longer at the infrastructure', async () => {
  const name = await g.deleting('drops-api-server,hang');
  const cluster = await enter(name);
  await g.admin.waitForShoot(name, ({ status }) => status?.lastOperation?.description.includes('terminated'));
  expect(await cluster.get('/version')).toHaveProperty('major');
  await g.admin.setScript(name, 'drops-api-server,delete-error');
  await g.reaches(name, 'Delete', 'Failed');
  await expect(cluster.get('/version')).rejects.toMatchObject({ code: 'ECONNRESET' });
});

it.concurrent('answers only at the internal address while a hibernated cluster is being deleted', async () => {
  const name = await g.ready('hang', { ...workerlessSpec(), hibernation: { enabled: true } });
  await g.admin.deleteShoot(name);
  await g.admin.waitForShoot(name, ({ status }) => status?.lastOperation?.description.includes('terminated'));
  await expect((await enter(name)).get('/version')).rejects.toMatchObject({ code: 'ECONNRESET' });
  expect(await (await enter(name, 'admin', 'internal')).get('/version')).toHaveProperty('major');
});

it.concurrent('viewer-denied hides the named kinds from a viewer, and nothing from an admin', async () => {
  const name = await g.ready('viewer-denied:nodes+services');
  const [admin, viewer] = [await enter(name), await enter(name, 'viewer')];
  await expect(viewer.list('/api/v1/nodes')).rejects.toMatchObject(refusal(403, 'nodes'));
  expect(await viewer.list('/api/v1/persistentvolumes')).toEqual([]);
  expect(await admin.list('/api/v1/nodes')).toEqual([]);
});
