import { Garden, inspectCluster, readInventory, type ClusterConnection } from '@app/gardener';
import { DELETION_CONFIRMATION, type JsonObject } from '@app/lifecycle';
import {
  LOCAL_PROFILE,
  specWithWorkers,
  workerlessSpec,
  type DevGarden,
} from '../../apps/devstack/src/garden/index.js';
import { eventually, startGarden } from '../support/index.js';
import { cleanUps, errorOf } from './loopback.js';

async function start() {
  const dev = await startGarden();
  const garden = Garden.connect({ kubeconfigPath: dev.kubeconfigPath, qps: 0, timeoutMs: 60_000 });
  cleanUps.push(
    () => garden.close(),
    () => dev.stop(),
  );
  return { dev, garden, namespace: dev.namespaces[0] };
}

const POD = { group: '', version: 'v1', kind: 'Pod' };

describe('Shoots', () => {
  let dev: DevGarden;
  let garden: Garden;
  let namespace: string;
  beforeAll(async () => {
    ({ dev, garden, namespace } = await start());
  });

  const manifest = (name: string, spec: object = workerlessSpec()) => ({ metadata: { name, namespace }, spec });
  const settled = async (name: string) => {
    await garden.createShoot(manifest(name));
    const { uid, resourceVersion } = (await dev.admin.waitUntilSettled(name)).metadata;
    return { ref: { namespace, name }, uid, resourceVersion };
  };

  it.concurrent('keeps fields that it does not know, writes as shootkeeper and hides managedFields', async () => {
    const infrastructureConfig = { from: [{ default: 'ü' }], continue: [], at: '2030-01-01T00:00:00Z' };
    const spec = specWithWorkers();
    await garden.createShoot(manifest('fields', { ...spec, provider: { ...spec.provider, infrastructureConfig } }));
    const read = await garden.getShoot({ namespace, name: 'fields' });
    expect((read!.spec.provider as JsonObject).infrastructureConfig).toEqual(infrastructureConfig);
    expect(read!.metadata).not.toHaveProperty('managedFields');
    expect((await dev.admin.getShoot('fields'))!.metadata).toMatchObject({
      managedFields: expect.arrayContaining([expect.objectContaining({ manager: 'shootkeeper' })]),
    });
    expect((await errorOf(garden.createShoot(manifest('fields')))).kind).toBe('already_exists');
  });

  it.concurrent('stores nothing on a dry run', async () => {
    expect((await garden.createShoot(manifest('dry'), { dryRun: true })).spec.purpose).toBe('evaluation');
    expect(await garden.getShoot({ namespace, name: 'dry' })).toBeNull();
    const { ref } = await settled('wet');
    const patched = await garden.patchShoot(ref, { metadata: { labels: { dry: 'run' } } }, { dryRun: true });
    expect(patched.metadata.labels).toMatchObject({ dry: 'run' });
    expect((await garden.getShoot(ref))!.metadata.labels?.dry).toBeUndefined();
  });

  it.concurrent('passes on why the garden refuses', async () => {
    const { ref } = await settled('refused');
    expect(await errorOf(garden.patchShoot(ref, { spec: { region: 'local-2' } }))).toMatchObject({
      kind: 'invalid',
      status: 422,
      gardenMessage: expect.stringContaining('spec.region'),
      causes: [{ field: 'spec.region', message: expect.any(String) }],
    });
    expect((await errorOf(garden.patchShoot({ namespace, name: 'none' }, {}))).kind).toBe('not_found');
    expect((await errorOf(garden.getShoot({ namespace: 'default', name: 'none' }))).kind).toBe('forbidden');
  });

  it.concurrent('deletes only the Shoot that was judged', async () => {
    const { ref, uid, resourceVersion } = await settled('doomed');
    expect((await errorOf(garden.deleteShoot(ref, { uid, resourceVersion }))).kind).toBe('forbidden');
    const annotations = { [DELETION_CONFIRMATION]: 'true' };
    const { metadata } = await garden.patchShoot(ref, { metadata: { uid, resourceVersion, annotations } });
    for (const stale of [
      garden.patchShoot(ref, { metadata: { resourceVersion, labels: { late: 'yes' } } }),
      garden.deleteShoot(ref, { uid, resourceVersion }),
      garden.deleteShoot(ref, { ...metadata, uid: 'another' }),
    ].map(errorOf)) {
      expect((await stale).kind).toBe('conflict');
    }
    expect((await garden.deleteShoot(ref, metadata))!.metadata.deletionTimestamp).toBeDefined();
    await eventually(async () => (await garden.getShoot(ref)) === null);
  });

  it.concurrent('applies under its own field manager, and never creates by it', async () => {
    const { ref, uid } = await settled('applied');
    const apply = (name: string, finalizers: string[]) =>
      garden.applyShoot({ namespace, name }, { metadata: { uid, finalizers } }, { fieldManager: 'mine', force: true });
    expect((await apply(ref.name, ['example.com/hold'])).metadata.finalizers).toEqual(['gardener', 'example.com/hold']);
    expect((await apply(ref.name, [])).metadata.finalizers).toEqual(['gardener']);
    expect((await errorOf(apply('ghost', []))).kind).toBe('conflict');
    expect(await dev.admin.getShoot('ghost')).toBeUndefined();
  });

  it.concurrent('lists in pages', async () => {
    for (const name of ['page1', 'page2', 'page3']) await garden.createShoot(manifest(name));
    const names: string[] = [];
    let cursor: string | null = null;
    do {
      const { items, next } = await garden.listShoots(namespace, { limit: 2, cursor });
      expect(items.length).toBeLessThanOrEqual(2);
      names.push(...items.map((shoot) => shoot.metadata.name));
      cursor = next;
    } while (cursor);
    expect(names.filter((name) => name.startsWith('page'))).toEqual(['page1', 'page2', 'page3']);
  });

  it.concurrent('reads the project, its profiles, its rights and the clock', async () => {
    const { uid, projectName } = await garden.getNamespace(namespace);
    expect(await dev.admin.kube.get(`/api/v1/namespaces/${namespace}`)).toMatchObject({ metadata: { uid } });
    expect(await garden.getProject(projectName!)).toMatchObject({ spec: { namespace } });
    expect(garden.defaultNamespace).toBe(namespace);

    await dev.admin.createNamespacedProfile('mine', { regions: [{ name: 'only' }] });
    expect(await garden.getCloudProfile({ name: 'local' }, namespace)).toMatchObject({
      regions: LOCAL_PROFILE.regions,
    });
    expect(await garden.getCloudProfile({ name: 'none' }, namespace)).toBeNull();
    expect(await garden.getCloudProfile({ name: 'mine', kind: 'NamespacedCloudProfile' }, namespace)).toMatchObject({
      type: 'local',
      regions: [{ name: 'only' }],
    });

    expect(await garden.can({ verb: 'patch', resource: 'shoots', namespace })).toBe(true);
    expect(await garden.can({ verb: 'patch', resource: 'shoots', subresource: 'status', namespace })).toBe(false);
    expect(await garden.can({ verb: 'get', resource: 'namespaces', name: namespace, namespace })).toBe(true);
    const before = Date.now();
    const time = (await garden.serverTime()).getTime();
    expect(time).toBeGreaterThan(before - 60_000);
    expect(time).toBeLessThanOrEqual(Date.now());
  });

  it.concurrent('gives a kubeconfig the expiry that Gardener gave it', async () => {
    const { ref } = await settled('issued');
    const { kubeconfig, expiresAt } = await garden.requestKubeconfig(ref, {
      access: 'admin',
      expirationSeconds: 7 * 86_400,
    });
    expect(kubeconfig).toContain('current-context');
    expect(Math.round((expiresAt.getTime() - Date.now()) / 3_600_000)).toBe(24);
    expect((await errorOf(garden.requestKubeconfig(ref, { access: 'viewer', expirationSeconds: 1 }))).kind).toBe(
      'invalid',
    );
    expect((await errorOf(garden.enterCluster({ namespace, name: 'none' }, { access: 'admin' }))).kind).toBe(
      'not_found',
    );
  });

  describe('inside', () => {
    async function clusterNamed(name: string, script?: string) {
      await dev.admin.createShoot({ name, spec: specWithWorkers(), script });
      const shoot = await dev.admin.waitUntilSettled(name);
      const enter = (access: 'admin' | 'viewer') => garden.enterCluster({ namespace, name }, { access });
      return { shoot, enter, inside: await dev.admin.inside(name) };
    }
    const all = (connection: ClusterConnection, ...what: Parameters<ClusterConnection['list']>) =>
      Array.fromAsync(connection.list(...what)) as Promise<any[]>;

    it.concurrent('lists by page and selector, and finds nothing of an unknown kind', async () => {
      const { enter, inside } = await clusterNamed('lists');
      const cluster = await enter('admin');
      const type = { group: '', version: 'v1', kind: 'ConfigMap' };
      for (let i = 0; i < 101; i++) {
        const metadata = { name: `m${i}`, namespace: i === 0 ? 'kube-system' : 'default', labels: { n: `${i}` } };
        await inside.ensure({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
      }
      expect(new Set((await all(cluster, type)).map(({ metadata }) => metadata.name)).size).toBe(101);
      for (const only of [
        { namespace: 'kube-system' },
        { labelSelector: 'n in (0)' },
        { fieldSelector: 'metadata.name=m0' },
      ]) {
        expect(await all(cluster, type, only)).toMatchObject([
          { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'm0' } },
        ]);
      }
      expect(await all(cluster, { ...type, kind: 'Node' }, { namespace: 'default' })).toHaveLength(2);
      expect(await all(cluster, { ...type, kind: 'Nothing' })).toEqual([]);
      expect(await all(cluster, { ...type, group: 'nothing.example.com' })).toEqual([]);
    });

    it.concurrent('updates without losing a field, and refuses a stale update', async () => {
      const { enter, inside } = await clusterNamed('updates');
      const cluster = await enter('admin');
      const spec = { podSelector: {}, ingress: [{ from: [{ ipBlock: { cidr: '10.0.0.0/8' } }] }] };
      const policy = {
        apiVersion: 'networking.k8s.io/v1',
        kind: 'NetworkPolicy',
        metadata: { name: 'p', namespace: 'default' },
        spec,
      };
      await inside.ensure(policy);
      const read = (await cluster.get(policy)) as any;
      read.metadata.labels = { seen: 'yes' };
      await cluster.update(read);
      expect(await cluster.get(policy)).toMatchObject({ metadata: { labels: { seen: 'yes' } }, spec });
      expect((await errorOf(cluster.update(read))).kind).toBe('conflict');
    });

    it.concurrent('deletes only the object that it was given, and at once with a grace period of 0', async () => {
      const { enter, inside } = await clusterNamed('deletes');
      const [cluster, viewer] = [await enter('admin'), await enter('viewer')];
      await inside.createPod({ name: 'p' });
      const [pod] = await all(viewer, POD);
      expect((await errorOf(viewer.delete(pod))).kind).toBe('forbidden');
      expect(await cluster.delete(pod)).toBe('deleted');
      expect(await cluster.get(pod)).toHaveProperty('metadata.deletionTimestamp');
      expect(await cluster.delete(pod, { gracePeriodSeconds: 0 })).toBe('deleted');
      expect([await cluster.get(pod), await cluster.delete(pod)]).toEqual([null, 'gone']);

      await inside.createPod({ name: 'p' });
      expect(await cluster.delete(pod, { gracePeriodSeconds: 0 })).toBe('gone');
      expect(await inside.pods()).toHaveLength(1);
    });

    it.concurrent('takes an inventory of nodes, load balancers and volumes', async () => {
      const { enter, inside, shoot } = await clusterNamed('items');
      const viewer = await enter('viewer');
      const size = { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' } };
      const volumes = { old: { awsElasticBlockStore: { volumeID: 'vol-1' } }, free: { hostPath: { path: '/data' } } };
      for (const [name, source] of Object.entries(volumes)) {
        await inside.ensure({
          apiVersion: 'v1',
          kind: 'PersistentVolume',
          metadata: { name },
          spec: { ...size, ...source },
        });
      }
      const id = shoot.status!.technicalID;
      expect((await readInventory(viewer)).items).toEqual([
        { type: 'node', name: 'pool-1', id: `local:///${id}-pool-1` },
        { type: 'node', name: 'pool-2', id: `local:///${id}-pool-2` },
        { type: 'loadBalancer', name: 'default/ingress', id: `${id}.lb.example.com` },
        { type: 'volume', name: 'data', id: `vol-${id}` },
        { type: 'volume', name: 'old', id: 'vol-1' },
      ]);
    });

    it.concurrent('finds what is stuck, and the webhooks that are down', async () => {
      const { enter, inside } = await clusterNamed('stuck');
      const cluster = await enter('admin');
      const nothing = {
        terminating: [],
        terminatingCounts: {},
        webhooks: [],
        apiServices: [],
        truncated: false,
        unread: [],
      };
      expect(await inspectCluster(cluster)).toEqual(nothing);

      await inside.createPod({ name: 'running' });
      await inside.createPod({ name: 'held', finalizers: ['example.com/hold'], terminatingForSeconds: 600 });
      for (const [name, ready] of Object.entries({ up: true, down: false })) {
        const metadata = { name, namespace: 'default', labels: { 'kubernetes.io/service-name': name } };
        await inside.ensure({ apiVersion: 'v1', kind: 'Service', metadata, spec: { clusterIP: 'None' } });
        const endpoints = [{ addresses: ['192.0.2.1'], conditions: { ready } }];
        await inside.ensure({
          apiVersion: 'discovery.k8s.io/v1',
          kind: 'EndpointSlice',
          metadata,
          addressType: 'IPv4',
          endpoints,
        });
      }
      await inside.ensure({
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingWebhookConfiguration',
        metadata: { name: 'guards' },
        webhooks: ['up', 'down', 'missing'].map((name) => ({
          name: `${name}.example.com`,
          clientConfig: { service: { name, namespace: 'default' } },
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
        })),
      });
      expect(await inspectCluster(cluster)).toMatchObject({
        ...nothing,
        terminating: [{ kind: 'Pod', namespace: 'default', name: 'held', finalizers: ['example.com/hold'] }],
        terminatingCounts: { Pod: 1 },
        webhooks: [
          { configuration: 'guards', service: 'default/down', problem: 'no_ready_endpoints', failurePolicy: 'Fail' },
          { configuration: 'guards', service: 'default/missing', problem: 'service_missing' },
        ],
      });
    });

    it.concurrent('says so when the cluster cannot be reached', async () => {
      const viewer = await (await clusterNamed('away', 'unreachable')).enter('viewer');
      expect((await inspectCluster(viewer)).unread).toContainEqual({
        what: 'Pod',
        cause: expect.stringContaining('failed'),
      });
      expect(await readInventory(viewer)).toMatchObject({
        nothingRead: true,
        unread: [expect.stringContaining('failed')],
      });
    });
  });
});

it('follows a namespace through an expired watch, a silent one, an outage and new credentials', async () => {
  const { dev, garden, namespace } = await start();
  const create = async (name: string) => (await dev.admin.createShoot({ name })).metadata.uid;
  const remove = async (name: string) => {
    await dev.admin.waitUntilSettled(name);
    await dev.admin.deleteShoot(name);
    await dev.admin.waitUntilGone(name);
  };
  const [first, second] = [await create('first'), await create('second')];
  const changes: string[] = [];
  let lists = 0;
  const watch = garden.watchShoots(namespace, {
    verify: async () => void (await garden.getNamespace(namespace)),
    digest: () => 'the same',
    onChange: ({ name, deleted }) => changes.push(`${deleted ? '-' : '+'}${name}`),
    onSynced: () => (lists += 1),
    silenceMs: 2500,
  });
  await eventually(() => watch.connected);

  dev.silenceWatches();
  await remove('first');
  expect((await eventually(() => watch.tombstone(first) ?? false)).metadata.deletionTimestamp).toBeDefined();

  // Repeated, since this short watch may be between two connections.
  await eventually(() => {
    if (lists === 1 && watch.connected) dev.expireWatches();
    return lists > 1 && watch.connected;
  });

  await dev.down();
  await eventually(() => !watch.connected);
  const listsBefore = lists;
  await remove('second');
  await dev.rotateCredentials();
  await create('third');
  expect(watch.get('second')).toBeDefined();
  await dev.up();
  await eventually(() => watch.get('third') !== undefined);
  expect(changes).toEqual(['+first', '+second', '-first', '-second', '+third']);
  expect([lists, watch.tombstone(second)?.metadata.name]).toEqual([listsBefore, 'second']);
  expect(watch.get('third')!.metadata).not.toHaveProperty('managedFields');
});
