import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { KubeClient, workerlessSpec, type DevGarden } from '../../apps/devstack/src/garden/index.js';
import { writeKubeconfig } from '../../apps/devstack/src/garden/kube/kubeconfig.js';
import { runProgram, Service, shootkeeperCommand, type Redis } from '../../apps/devstack/src/programs/index.js';
import {
  ApiClient,
  bodyOf,
  createEmptyDatabase,
  eventually,
  freePort,
  scratchDir,
  untilPasses,
} from '../support/index.js';
import { sharedKubeApiServer, startGarden, startRedis } from '../support/index.js';
import { alertRules, CHART, run, yamlFile } from './chart.js';
import { environmentOf, finishJob } from './kubelet.js';

const NAMESPACE = 'platform';
const TOKEN = 'the-first-admins-token-of-the-chart';
const image = { repository: 'example.com/shootkeeper' };
const pathOf = (api: string, resource: string) => `${api}/namespaces/${NAMESPACE}/${resource}`;
const JOB = pathOf('/apis/batch/v1', 'jobs/shootkeeper-migrate');
const DEPLOYMENTS = pathOf('/apis/apps/v1', 'deployments');

let kube: KubeClient;
let garden: DevGarden;
let redis: Redis;
let helmEnv: NodeJS.ProcessEnv;
const services: Service[] = [];

const helm = (...args: string[]) => run('helm', [...args, '--namespace', NAMESPACE], helmEnv);
const selects = (selector: object, labels: any) => Object.entries(selector).every(([key, it]) => labels[key] === it);

beforeAll(async () => {
  const apiServer = await sharedKubeApiServer();
  kube = new KubeClient(apiServer);
  [garden, redis] = await Promise.all([startGarden({ projects: 2 }), startRedis()]);
  const home = await scratchDir();
  helmEnv = { KUBECONFIG: join(home, 'config'), XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  await writeKubeconfig(helmEnv.KUBECONFIG!, apiServer, NAMESPACE);

  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await kube.create('/api/v1/namespaces', { metadata: { name: NAMESPACE, labels } });
  const secrets = {
    shootkeeper: {
      DATABASE_URL: (await createEmptyDatabase()).url,
      REDIS_URL: redis.url,
      SHOOTKEEPER_ADMIN_TOKEN: TOKEN,
    },
    'shootkeeper-garden': { kubeconfig: await readFile(garden.kubeconfigPath, 'utf8') },
  };
  for (const [name, stringData] of Object.entries(secrets)) {
    await kube.create(pathOf('/api/v1', 'secrets'), { metadata: { name }, stringData });
  }
  await Promise.all(['ServiceMonitor', 'PrometheusRule'].map(defineOperatorKind));
});

afterAll(async () => {
  await Promise.all([...services.map((service) => service.kill()), redis?.kill(), garden?.stop()]);
  kube?.close();
});

/** The Prometheus Operator's kind, without its schema. */
async function defineOperatorKind(kind: string) {
  const [group, plural] = ['monitoring.coreos.com', `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = [{ name: 'v1', served: true, storage: true, schema }];
  await kube.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions },
  });
  await untilPasses(async () => expect(JSON.stringify(await kube.get(`/apis/${group}/v1`))).toContain(plural));
}

/** Runs Helm, and its hook as a cluster would, unless that is to fail. `meanwhile` runs while Helm waits for it. */
async function release(values: object, { hookFails = false, meanwhile = async (_job: any) => {} } = {}) {
  const all = { image, namespaces: garden.namespaces.toReversed(), ...values };
  const runHook = async () => {
    const job = await eventually(async () => {
      const found = await kube.get<any>(JOB);
      return !found.status.conditions && found;
    });
    await meanwhile(job);
    const { spec } = job.spec.template;
    const args = [shootkeeperCommand(), ...spec.containers[0].args];
    if (!hookFails)
      await runProgram({ command: process.execPath, args, env: await environmentOf(kube, NAMESPACE, spec) });
    await finishJob(kube, JOB, !hookFails);
  };
  const file = await yamlFile(all);
  return (await Promise.all([helm('upgrade', '--install', 'shootkeeper', CHART, '-f', file), runHook()]))[0];
}

function admitPod({ metadata, spec }: any) {
  return kube.create(`${pathOf('/api/v1', 'pods')}?dryRun=All`, { metadata: { ...metadata, name: 'trial' }, spec });
}

describe('a release', () => {
  it('migrates before it deploys, with pods that the restricted standard admits', async () => {
    const notes = await release(
      { settings: { SHOOTKEEPER_GARDEN_QPS: 1_000_000, SHOOTKEEPER_FINALIZER: 'apply' } },
      {
        async meanwhile(job) {
          expect(await kube.list(DEPLOYMENTS)).toEqual([]);
          await admitPod(job.spec.template);
        },
      },
    );
    expect(notes).toContain('kubectl -n platform exec deploy/shootkeeper-api -- shootkeeper doctor');

    const templates = (await kube.list<any>(DEPLOYMENTS)).map(({ spec }) => spec.template);
    expect(templates).toHaveLength(2);
    for (const template of templates) {
      await admitPod(template);
      expect(template.spec.containers[0].securityContext.readOnlyRootFilesystem).toBe(true);
      await expect(admitPod({ spec: { ...template.spec, securityContext: {} } })).rejects.toThrow(/PodSecurity/);
    }
  });

  it('gives each Deployment a Service and a disruption budget of its own', async () => {
    const deployments = await kube.list<any>(DEPLOYMENTS);
    const selectors = [
      ...(await kube.list<any>(pathOf('/api/v1', 'services'))).map(({ spec }) => spec.selector),
      ...(await kube.list<any>(pathOf('/apis/policy/v1', 'poddisruptionbudgets'))).map(
        ({ spec }) => spec.selector.matchLabels,
      ),
    ];
    const selected = selectors.map((selector) =>
      deployments
        .filter(({ spec }) => selects(selector, spec.template.metadata.labels))
        .map(({ metadata }) => metadata.name),
    );
    expect(selected).toEqual([
      ['shootkeeper-api'],
      ['shootkeeper-worker'],
      ['shootkeeper-api'],
      ['shootkeeper-worker'],
    ]);
  });

  it('runs as its Deployments say: the probes pass, so does doctor, and a cluster comes up', async () => {
    for (const { spec } of await kube.list<any>(DEPLOYMENTS)) {
      const [container] = spec.template.spec.containers;
      const env = await environmentOf(kube, NAMESPACE, spec.template.spec);
      expect(env).toMatchObject({ HOST: '0.0.0.0', PORT: String(container.ports[0].containerPort) });
      // On a free port of the loopback address instead.
      const service = new Service({ role: container.args[0], port: await freePort(), env });
      services.push(service);
      await service.start();
      for (const probe of ['startupProbe', 'livenessProbe', 'readinessProbe']) {
        expect((await fetch(service.url + container[probe].httpGet.path)).status).toBe(200);
      }
    }
    expect(services[1]!.env).not.toHaveProperty('SHOOTKEEPER_ADMIN_TOKEN');
    await runProgram({ command: process.execPath, args: [shootkeeperCommand(), 'doctor'], env: services[0]!.env });

    const api = new ApiClient(services[0]!.url, TOKEN);
    const { id, namespace } = bodyOf(await api.post('/v1/clusters', { name: 'web', spec: workerlessSpec() }), 202);
    expect(namespace).toBe(garden.namespaces[1]);
    await eventually(async () => (await api.get(`/v1/clusters/${id}`)).body.state === 'ready');
  });

  it('keeps the old version when the migration fails', async () => {
    const before = await kube.list(DEPLOYMENTS);
    await expect(release({ image: { ...image, tag: 'next' } }, { hookFails: true })).rejects.toThrow(/pre-upgrade/);
    expect(await kube.list(DEPLOYMENTS)).toEqual(before);
  });

  it('upgrades, and adds monitoring', async () => {
    const digest = `sha256:${'0'.repeat(64)}`;
    const labels = { release: 'monitoring' };
    await release({
      image: { ...image, digest },
      serviceMonitor: { enabled: true, labels },
      prometheusRule: { enabled: true, labels, runbookBaseUrl: 'https://wiki.example/shootkeeper/' },
      dashboard: { enabled: true },
    });
    for (const { spec } of await kube.list<any>(DEPLOYMENTS)) {
      expect(spec.template.spec.containers[0].image).toBe(`${image.repository}@${digest}`);
    }

    const operator = (resource: string) =>
      kube.get<any>(pathOf('/apis/monitoring.coreos.com/v1', `${resource}/shootkeeper`));
    const [monitor, rule] = await Promise.all([operator('servicemonitors'), operator('prometheusrules')]);
    for (const { metadata } of [monitor, rule]) expect(metadata.labels).toMatchObject(labels);
    const [endpoint] = monitor.spec.endpoints;
    for (const { metadata, spec } of await kube.list<any>(pathOf('/api/v1', 'services'))) {
      expect(metadata.labels).toMatchObject(monitor.spec.selector.matchLabels);
      expect(spec.ports[0].name).toBe(endpoint.port);
    }

    expect(await run('promtool', ['check', 'rules', '--lint-fatal', await yamlFile(rule.spec)])).toContain(
      `${alertRules.length} rules`,
    );
    for (const { expr, annotations } of rule.spec.groups.flatMap(({ rules }: any) => rules)) {
      expect(annotations.runbook_url).toMatch(/^https:\/\/wiki\.example\/shootkeeper\/runbook\.md#/);
      for (const selector of expr.match(/\{[^}]*\}/g)) {
        expect(selector).toContain(`job="${endpoint.relabelings[0].replacement}",namespace="${NAMESPACE}"`);
      }
    }
    const { data } = await kube.get<any>(pathOf('/api/v1', 'configmaps/shootkeeper-dashboard'));
    expect(data['shootkeeper.json']).toBe(await readFile(join(CHART, 'files/dashboard.json'), 'utf8'));
  });

  it('uninstalls, and leaves only the Secrets that it was given', async () => {
    await helm('uninstall', 'shootkeeper');
    for (const path of [DEPLOYMENTS, pathOf('/api/v1', 'services'), pathOf('/apis/batch/v1', 'jobs')]) {
      expect(await kube.list(path)).toEqual([]);
    }
    const secrets = await kube.list<any>(pathOf('/api/v1', 'secrets'));
    expect(secrets.map(({ metadata }) => metadata.name)).toEqual(['shootkeeper', 'shootkeeper-garden']);
  });
});

describe('values', () => {
  const render = async (values: object, name = 'shootkeeper') =>
    parseAllDocuments(await helm('template', name, CHART, '-f', await yamlFile({ image, ...values }))).map((each) =>
      each.toJS(),
    );

  it.each([
    [{ image: {} }, /Set image.repository/],
    [{ worker: { replica: 3 } }, /replica/],
    [{ api: { replicas: -1 } }, /replicas/],
    [{ namespaces: ['garden-a,garden-b'] }, /namespaces/],
    [{ secrets: { databaseUrl: { name: '' } } }, /databaseUrl/],
    [{ settings: { DATABASE_URL: 'postgresql://db' } }, /DATABASE_URL/],
    [{ settings: { SHOOTKEEPER_ADMIN_TOKEN: TOKEN } }, /Use secrets.adminToken/],
    [{ settings: { SHOOTKEEPER_ENCRYPTION_KEYS: TOKEN } }, /Use secrets.encryptionKeys/],
  ])('%j is refused', async (values, message) => {
    await expect(render(values)).rejects.toMatchObject({ stderr: expect.stringMatching(message) });
  });

  it('gives valid objects with every option set and the longest name', async () => {
    const extras = {
      extraEnv: [{ name: 'NODE_EXTRA_CA_CERTS', value: '/ca/ca.pem' }],
      extraVolumes: [{ name: 'ca', configMap: { name: 'ca' } }],
      extraVolumeMounts: [{ name: 'ca', mountPath: '/ca' }],
    };
    const placing = {
      imagePullSecrets: [{ name: 'pull' }],
      serviceAccountName: 'own',
      priorityClassName: 'high',
      nodeSelector: { pool: 'system' },
      tolerations: [{ key: 'system', operator: 'Exists' }],
      affinity: { podAntiAffinity: {} },
    };
    const others = {
      podLabels: { team: 'platform' },
      podAnnotations: { note: 'a: b' },
      secrets: { adminToken: { name: '' }, encryptionKeys: { name: 'keys' }, oidcClientSecret: { name: 'oidc' } },
      service: { annotations: { note: 'a: b' } },
      worker: { disruptionBudget: { maxUnavailable: '50%' } },
      dashboard: { enabled: true },
    };
    const objects = (await render({ ...extras, ...placing, ...others }, 'r'.repeat(53))).filter(Boolean);
    expect(objects).toHaveLength(8);
    expect(JSON.stringify(objects)).not.toContain('SHOOTKEEPER_ADMIN_TOKEN');
    const holders = (name: string) => objects.filter((object) => JSON.stringify(object).includes(name)).length;
    expect([holders('SHOOTKEEPER_ENCRYPTION_KEYS'), holders('SHOOTKEEPER_OIDC_CLIENT_SECRET')]).toEqual([2, 1]);
    for (const object of objects) {
      const api = object.apiVersion === 'v1' ? '/api/v1' : `/apis/${object.apiVersion}`;
      await kube.create(`${pathOf(api, `${object.kind.toLowerCase()}s`)}?dryRun=All&fieldValidation=Strict`, object);
      const { spec, metadata } = object.spec?.template ?? {};
      if (!spec) continue;
      expect(spec).toMatchObject(placing);
      expect(metadata).toMatchObject({ labels: others.podLabels, annotations: others.podAnnotations });
      expect(spec.containers[0].env).toContainEqual(extras.extraEnv[0]);
      expect(spec.containers[0].volumeMounts).toContainEqual(extras.extraVolumeMounts[0]);
    }
  });

  it("pass Helm's linter, and the chart has the package's version", async () => {
    await helm('lint', CHART, '--strict', '-f', await yamlFile({ image }));
    const { version } = JSON.parse(await readFile(join(CHART, '../../../package.json'), 'utf8'));
    expect(await helm('show', 'chart', CHART)).toContain(`appVersion: ${version}\n`);
  });
});
