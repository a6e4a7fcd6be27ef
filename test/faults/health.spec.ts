import type { Service } from '../../apps/devstack/src/programs/index.js';
import { shootkeeper } from '../cli/shootkeeper.js';
import { bodyOf, startSystem, type System, untilPasses } from '../support/index.js';
import { createReady, reach, readinessOf, TEST_TIMEOUT_MS } from './support/observe.js';

let system: System;
beforeAll(async () => {
  system = await startSystem({ workers: 1, projects: 2, progressWrites: 0 });
}, TEST_TIMEOUT_MS);
afterAll(() => system?.stop());

const answer = (status: number, checks: object, cause: string) => ({
  status,
  body: { checks, detail: expect.stringContaining(cause) },
});

async function failuresOfDoctor() {
  const { stdout } = await shootkeeper('doctor', { env: system.env });
  return stdout.split('\n').filter((line) => line.startsWith('FAILED'));
}

const metricsOf = async (service: Service) => bodyOf<string>(await system.clientOf(service).get('/metrics'), 200);

it.each([
  [503, "Gardener's API is down", 'gardener_down'],
  [401, "refuses the kubeconfig's credentials", 'login_refused'],
])('says so when requests for Shoots get %s from a kube-apiserver that is up', async (status, words, cause) => {
  const end = system.garden.intercept(({ resource }) => (resource === 'shoots' ? { respond: { status } } : undefined));
  try {
    // The worker's watches are still open.
    await untilPasses(async () =>
      expect(await readinessOf(system)).toMatchObject(
        [200, 503].map((code) => answer(code, { garden: 'down' }, words)),
      ),
    );
    expect(await failuresOfDoctor()).toEqual([expect.stringContaining(words)]);
    system.garden.expireWatches();
    const series = `shootkeeper_watch_fault{garden_namespace="${system.namespace}",cause="${cause}"} 1`;
    await untilPasses(async () => expect(await metricsOf(system.workers[0])).toContain(series));
  } finally {
    end();
  }
  await system.waitUntilReady();
});

it("has doctor report Gardener's version", async () => {
  const body = { info: { title: 'Gardener', version: 'v1.123.4' } };
  const end = system.garden.intercept(({ url }) =>
    url.startsWith('/openapi/v3') ? { respond: { status: 200, body } } : undefined,
  );
  const { stdout } = await shootkeeper('doctor', { env: system.env }).finally(end);
  expect(stdout).toContain('Gardener: Its own API answers. Its version is v1.123.4.');
});

it('says so when work is overdue, whatever the cause', async () => {
  await system.workers[0].stop();
  const cluster = await system.createCluster();
  await system.database.query(`UPDATE clusters SET due_at = now() - interval '20 minutes' WHERE id = $1`, [cluster.id]);
  const words = 'The oldest of the passes has been due for 20 minutes';
  await untilPasses(async () =>
    expect(await system.api.get('/readyz')).toMatchObject(answer(200, { workers: 'down' }, words)),
  );
  expect(await failuresOfDoctor()).toEqual([expect.stringContaining(words)]);
  expect(await metricsOf(system.apis[0])).toMatch(/^shootkeeper_oldest_due_seconds\{kind="passes"\} 12\d\d/m);

  await system.workers[0].start();
  await reach(system, cluster, 'ready');
  await untilPasses(async () => expect((await system.api.get('/readyz')).body.status).toBe('ok'));
});

it(
  'reports one forbidden namespace, while a new worker gets ready and works in the other',
  async () => {
    const { admin, namespaces } = system.garden;
    const namespace = namespaces[1];
    const role = `/apis/rbac.authorization.k8s.io/v1/namespaces/${namespace}/roles/shootkeeper`;
    const { rules } = await admin.kube.get<{ rules: { resources: string[] }[] }>(role);
    const stranded = await createReady(system, { namespace });
    await system.workers[0].stop();
    await system.deleteCluster(stranded);
    await admin.kube.patch(role, { rules: rules.filter(({ resources }) => !resources.includes('shoots')) });
    const words = `Access to the namespace ${namespace} is forbidden`;
    const degraded = answer(200, { garden: 'up', namespaces: 'down' }, words);
    await untilPasses(async () => expect(await system.api.get('/readyz')).toMatchObject(degraded));

    const before = system.garden.audit.entries.length;
    await system.workers[0].start();
    await untilPasses(async () => expect(await readinessOf(system)).toMatchObject([degraded, degraded]));
    await createReady(system, {});
    await reach(system, stranded, ({ operation, attention }) => operation?.error ?? attention);
    // Its clusters spend none of the rate limit.
    expect(system.garden.audit.entries.slice(before).filter(({ name }) => name === stranded.name)).toEqual([]);
    expect(await metricsOf(system.workers[0])).toContain(
      `watch_fault{garden_namespace="${namespace}",cause="forbidden"} 1`,
    );
    expect(await failuresOfDoctor()).toEqual([expect.stringContaining(`permissions in ${namespace}`)]);

    await admin.kube.patch(role, { rules });
    await reach(system, stranded, 'deleted');
    await untilPasses(async () =>
      expect((await readinessOf(system)).map(({ body }) => body.status)).toEqual(['ok', 'ok']),
    );
  },
  TEST_TIMEOUT_MS,
);
