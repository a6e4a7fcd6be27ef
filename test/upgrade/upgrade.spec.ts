import { Cluster, ClusterState, Operation, Transition } from '@app/contract';
import { SCRIPT_ANNOTATION, type DevGarden } from '../../apps/devstack/src/garden/index.js';
import { withLoopbackAws } from '../../apps/devstack/src/programs/aws.js';
import { runProgram, Service, shootkeeperCommand, type Redis } from '../../apps/devstack/src/programs/index.js';
import { ApiClient, bodyOf, createEmptyDatabase, freePort, untilPasses } from '../support/index.js';
import { sharedKubeApiServer, startGarden, startRedis } from '../support/index.js';
import { asOfNow, readRelease, SLOW, versions, type Release } from './fixture.js';

/** Straight into etcd, as from a backup, since the API server would give each a new uid and generation. */
async function restoreShoots(shoots: any[]) {
  const { etcdUrl } = await sharedKubeApiServer();
  for (const shoot of shoots) {
    const { namespace, name, annotations } = shoot.metadata;
    if (annotations?.[SCRIPT_ANNOTATION]) {
      annotations[SCRIPT_ANNOTATION] = annotations[SCRIPT_ANNOTATION].replace(SLOW, 'healthy');
    }
    const key = btoa(`/registry/core.gardener.cloud/shoots/${namespace}/${name}`);
    const value = Buffer.from(JSON.stringify(shoot)).toString('base64');
    const reply = await fetch(`${etcdUrl}/v3/kv/put`, { method: 'POST', body: JSON.stringify({ key, value }) });
    if (!reply.ok) throw new Error(`etcd refused ${name}: ${await reply.text()}`);
  }
}

describe.each(versions())('a database from version %s', (version) => {
  let garden: DevGarden;
  let redis: Redis;
  let release: Release;
  let api: ApiClient;
  let start: (role: 'api' | 'worker') => Promise<Service>;
  const services: Service[] = [];

  const pathOf = (name: string) =>
    `clusters/${release.clusters.find(({ cluster }) => cluster.name === name)!.cluster.id}`;
  const read = async (name: string) => bodyOf(await api.get(`/v1/${pathOf(name)}`), 200);
  const reach = (states: Record<string, string>) =>
    untilPasses(async () => {
      const now = await Promise.all(Object.keys(states).map(async (name) => [name, (await read(name)).state]));
      expect(Object.fromEntries(now)).toEqual(states);
    });

  beforeAll(async () => {
    [garden, redis] = await Promise.all([startGarden({ projects: [readRelease(version).project] }), startRedis()]);
    const namespace = await garden.admin.kube.get<any>(`/api/v1/namespaces/${garden.namespaces[0]}`);
    const recording = asOfNow(version, namespace.metadata.uid);
    release = recording.release;
    const database = await createEmptyDatabase();
    await database.query(recording.sql);
    await restoreShoots(release.shoots);

    const env = { DATABASE_URL: database.url, REDIS_URL: redis.url, KUBECONFIG: garden.kubeconfigPath };
    await runProgram({ command: process.execPath, args: [shootkeeperCommand(), 'migrate'], env });
    start = async (role) => {
      const port = await freePort();
      const service = new Service({ role, port, env: withLoopbackAws(env, `http://127.0.0.1:${port}`) });
      services.push(service);
      await service.start();
      return service;
    };
    api = new ApiClient((await start('api')).url, release.token);
  });
  afterAll(() => Promise.all([...services.map((service) => service.kill()), redis?.kill(), garden?.stop()]));

  if (version === versions().at(-1)) {
    it('has a cluster in every state', () => {
      expect(new Set(release.clusters.map(({ cluster }) => cluster.state))).toEqual(new Set(ClusterState.options));
    });
  }

  it('reads whole, as it did before', async () => {
    for (const { cluster, history } of release.clusters) {
      const path = pathOf(cluster.name);
      expect(Cluster.parse(await read(cluster.name))).toMatchObject(cluster);
      const transitions = Transition.array().parse(await api.listAll(`/v1/${path}/transitions`));
      expect(transitions.map(({ reason }) => reason)).toEqual(history);
      expect(
        Operation.array()
          .parse(await api.listAll(`/v1/${path}/operations`))
          .at(-1)?.id,
      ).toBe(cluster.operation.id);
      bodyOf(await api.get(`/v1/admin/${path}/diagnosis`), 200);
    }
    for (const [path, items] of Object.entries(release.lists ?? {})) {
      expect({ path, items: await api.listAll(path) }).toMatchObject({ path, items });
    }
    expect(await api.listAll('/v1/admin/leaks')).toMatchObject([{ clusterId: (await read('force-deleting')).id }]);
  });

  it('finishes what was under way, and leaves the rest alone', async () => {
    await start('worker');
    await reach({
      ...{ pending: 'ready', provisioning: 'ready', updating: 'ready', waking: 'ready', hibernating: 'hibernated' },
      ...{ retiring: 'retained', deleting: 'deleted', 'force-deleting': 'deleted' },
      ...{ ready: 'ready', hibernated: 'hibernated', failed: 'failed', retained: 'retained', stuck: 'deleting' },
      ...{ deleted: 'deleted', released: 'released' },
    });
    expect((await read('stuck')).attention.reason).toBe('approval_needed');
    for (const name of ['ready', 'hibernated', 'failed', 'retained', 'stuck', 'deleted', 'released']) {
      expect({ name, writes: garden.audit.writes(name) }).toEqual({ name, writes: [] });
    }
  });

  it('takes new requests for the old clusters', async () => {
    bodyOf(await api.post(`/v1/admin/${pathOf('stuck')}/escalations`, { action: 'force', reason: 'testing' }), 202);
    bodyOf(await api.post(`/v1/${pathOf('retained')}/restore`), 202);
    bodyOf(await api.post(`/v1/${pathOf('hibernated')}/wake`), 202);
    bodyOf(await api.delete(`/v1/${pathOf('ready')}`), 202);
    await reach({ stuck: 'deleted', retained: 'ready', hibernated: 'ready', ready: 'deleted' });
  });

  if (version === '0.1.0') return;

  it('counts the recorded approval of a force', async () => {
    bodyOf(await api.post(`/v1/admin/${pathOf('approved')}/escalations`, { action: 'force', reason: 'Agreed' }), 202);
    await reach({ approved: 'deleted' });
  });

  it("counts the recorded cluster against its tenant's quota", async () => {
    const reply = await api.post('/v1/clusters', { name: 'second', tenant: 'payments', plan: 'trial' });
    expect(bodyOf(reply, 409)).toMatchObject({ code: 'quota_exceeded', used: 1 });
  });

  it("finishes the paused rollout, and keeps the tenant's choice", async () => {
    const [paused] = await api.listAll('/v1/admin/rollouts?status=paused');
    bodyOf(await api.post(`/v1/admin/rollouts/${paused.id}/resume`), 200);
    await untilPasses(async () =>
      expect((await api.get(`/v1/admin/rollouts/${paused.id}`)).body).toMatchObject({ status: 'done' }),
    );
    expect(await read('outdated')).toMatchObject({
      planRevision: 2,
      spec: { purpose: 'development' },
      shoot: { kubernetesVersion: expect.stringMatching(/^1\.34\./) },
    });
  });
});
