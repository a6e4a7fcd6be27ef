import { allItems, createClient, followEvents, unwrap, waitForOperation } from '@app/client';
import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { specWithWorkers } from '../../../apps/devstack/src/garden/index.js';
import { eventually, untilPasses } from '../../support/index.js';
import { FINALIZER, useScene } from './scene.js';

const scene = useScene({ progressWrites: 1 });

it('moves a platform onto shootkeeper through the typed client', async () => {
  const { system, kubectl } = scene;
  const { url } = system.api;
  const admin = createClient({ url, token: system.token });

  // The fleet that the platform already has.
  const names = Array.from({ length: 25 }, (_, index) => `old-${index}`);
  await Promise.all(names.map((name) => kubectl.createShoot({ name }).then(() => kubectl.waitUntilSettled(name))));
  const strays = () =>
    allItems((cursor) => admin.GET('/v1/admin/unmanaged', { params: { query: { cursor, limit: 10 } } }));
  const shoots = (await strays()).map(({ name, uid }) => ({ name, uid, externalId: `order-${name}` }));
  expect(shoots.map(({ name }) => name).sort()).toEqual(names.toSorted());

  const adoption = { shoots, tenant: 'team-a', deletionProtection: true };
  const preview = await unwrap(admin.POST('/v1/admin/adoptions', { body: { ...adoption, dryRun: true } }));
  expect(preview.items.map(({ cluster }) => cluster?.state)).toEqual(names.map(() => 'ready'));
  expect([(await strays()).length, system.garden.audit.writes()]).toEqual([25, []]);
  await unwrap(admin.POST('/v1/admin/adoptions', { body: { ...adoption, dryRun: false } }));
  expect(await strays()).toEqual([]);
  await eventually(async () =>
    (await kubectl.listShoots()).every(({ metadata }) => metadata.finalizers?.includes(FINALIZER)),
  );

  // A plan, and a token for the tenant.
  const plan = { spec: { ...specWithWorkers(), kubernetes: { version: '1.33' } }, overridable: ['kubernetes.version'] };
  await unwrap(admin.PUT('/v1/admin/plans/{name}', { params: { path: { name: 'small' } }, body: plan }));
  const issued = await unwrap(
    admin.POST('/v1/admin/tokens', { body: { name: 'platform', role: 'provisioner', tenant: 'team-a' } }),
  );
  system.secrets["the platform's token"] = issued.token;
  const platform = createClient({ url, token: issued.token });

  const { items, eventId } = await unwrap(platform.GET('/v1/clusters'));
  expect(items).toHaveLength(25);
  const stop = new AbortController();
  const followed: any[] = [];
  const following = (async () => {
    for await (const { transition } of followEvents(platform, { after: eventId, signal: stop.signal }))
      followed.push(transition);
  })();

  try {
    const created = await unwrap(platform.POST('/v1/clusters', { body: { name: 'web-1', plan: 'small' } }));
    const params = { path: { id: created.id } };
    const statusOf = async ({ operation }: any) => (await waitForOperation(platform, operation.id)).status;
    expect(await statusOf(created)).toBe('succeeded');
    await system.createCluster({ tenant: 'team-b' });

    // The upgrade goes on while the api restarts, and both the wait and the stream outlast that.
    const body = { spec: { kubernetes: { version: '1.34' } } };
    const upgraded = statusOf(await unwrap(platform.PATCH('/v1/clusters/{id}', { params, body })));
    await system.apis[0].restart();
    expect(await upgraded).toBe('succeeded');
    expect((await unwrap(platform.GET('/v1/clusters/{id}', { params }))).shoot?.kubernetesVersion).toBe('1.34.3');

    const connect = async (access: 'admin' | 'viewer') => {
      const request = { params, body: { access, expirationSeconds: 7 * 24 * 3600 } };
      const { kubeconfig, expiresAt } = await unwrap(platform.POST('/v1/clusters/{id}/kubeconfig', request));
      const config = new KubeConfig();
      config.loadFromString(kubeconfig);
      system.secrets[`the ${access} kubeconfig`] = config.getCurrentUser()!.token!;
      // Gardener cuts a week to a day without saying so.
      expect(Date.parse(expiresAt)).toBeLessThanOrEqual(Date.now() + 24 * 3600_000);
      return config.makeApiClient(CoreV1Api);
    };
    const [owner, reader] = [await connect('admin'), await connect('viewer')];
    const configMap = (name: string) => ({ namespace: 'default', body: { metadata: { name } } });
    await owner.createNamespacedConfigMap(configMap('hello'));
    expect(
      (await reader.listNamespacedConfigMap({ namespace: 'default' })).items.map((each) => each.metadata?.name),
    ).toContain('hello');
    await expect(reader.createNamespacedConfigMap(configMap('refused'))).rejects.toMatchObject({ code: 403 });

    expect(await statusOf(await unwrap(platform.DELETE('/v1/clusters/{id}', { params })))).toBe('succeeded');
    const history = await system.transitions(created);
    expect(history.filter(({ reason }) => reason === 'kubeconfig_issued').map(({ actor }) => actor)).toEqual([
      'platform',
      'platform',
    ]);
    await untilPasses(() => expect(followed).toEqual(history));
  } finally {
    stop.abort();
    await following;
  }
});
