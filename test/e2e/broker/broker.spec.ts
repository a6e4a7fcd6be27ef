import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Ajv } from 'ajv';
import { isShootWrite, specWithWorkers } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, eventually } from '../../support/index.js';
import { hasty, useScene } from '../lifecycle/scene.js';
import { departuresOf, type Exchange, hasSpecification } from './specification.js';

const scene = useScene({ workers: 1, env: { SHOOTKEEPER_CONSOLE_URL: 'https://console.example' } });
const tokens: Record<string, string> = {};
const exchanges: Exchange[] = [];
let service: any;

async function call(method: string, route: string, body?: object, { as = 'shop', headers = {} } = {}) {
  const authorization = `Basic ${btoa(`anyone:${tokens[as]}`)}`;
  const reply = await scene.api.request(method, `/v2/${route}`, {
    body,
    headers: { authorization, 'x-broker-api-version': '2.17', ...headers },
  });
  exchanges.push({ method, path: `/v2/${route.split('?')[0]}`, ...reply });
  return reply;
}

const idsOf = (plan: string) => ({
  service_id: service.id,
  plan_id: service.plans.find(({ name }: any) => name === plan).id,
});

/** The requests of a platform for one instance. */
function instance(id: string, plan = 'small', as = 'shop') {
  const path = `service_instances/${id}`;
  const ids = idsOf(plan);
  const query = new URLSearchParams({ ...ids, accepts_incomplete: 'true' });
  const send = (method: string, route: string, body?: object) =>
    call(method, route, body && { ...ids, ...body }, { as });
  const poll = (operation?: string) =>
    send('GET', `${path}/last_operation${operation ? `?operation=${operation}` : ''}`);
  return {
    poll,
    provision: (parameters = {}) =>
      send('PUT', `${path}?${query}`, {
        parameters,
        organization_guid: 'o',
        space_guid: 's',
        context: { platform: 'test' },
      }),
    update: (parameters = {}, more = {}) => send('PATCH', `${path}?${query}`, { parameters, ...more }),
    deprovision: () => send('DELETE', `${path}?${query}`),
    fetch: () => send('GET', path),
    bind: (binding: string, parameters = {}) =>
      send('PUT', `${path}/service_bindings/${binding}?${query}`, { parameters }),
    unbind: (binding: string) => send('DELETE', `${path}/service_bindings/${binding}?${query}`),
    /** Polls an accepted request until it has ended. */
    async end(accepted: Promise<any>) {
      const { operation } = bodyOf<any>(await accepted, 202);
      return eventually(async () => {
        const { status, body } = await poll(operation);
        return body.state !== 'in progress' && (body.state ?? status);
      });
    },
    cluster: async () => (await scene.api.listAll(`/v1/clusters?externalId=${id}`))[0],
  };
}

/** Keeps shootkeeper's writes to a Shoot from going through, until the result is called. */
const stall = (name: string) =>
  scene.system.garden.intercept((request) =>
    isShootWrite(request) && request.name === name ? { respond: { status: 503 } } : undefined,
  );
const script = (name: string, text: string) =>
  scene.kubectl.patchShoot(name, { metadata: { annotations: { 'dev-garden/script': text } } });
const refusal = (status: number, error: string) => ({ status, body: { error, description: expect.any(String) } });

beforeAll(async () => {
  const put = async (path: string, body: object) => bodyOf(await scene.api.put(`/v1/admin/${path}`, body), 200);
  const parameters = {
    nodes: { path: 'provider.workers[pool].maximum', type: 'integer', minimum: 2, maximum: 5 },
    version: { path: 'kubernetes.version' },
  };
  await put('policies/keeps', { retentionSeconds: 3600 });
  await put('policies/manual', hasty({ force: { mode: 'manual' } }));
  await put('plans/small', {
    spec: specWithWorkers(),
    parameters,
    overridable: ['purpose'],
    policy: 'manual',
    description: 'A small cluster',
  });
  await put('plans/kept', {
    spec: specWithWorkers(),
    policy: 'keeps',
    kubeconfig: { access: ['viewer'] },
    lifetime: { defaultSeconds: 86_400 },
    locked: ['expiresAt'],
  });
  await put('plans/hidden', { spec: specWithWorkers() });
  await put('tenants/shop', { plans: ['small', 'kept'] });
  await put('tenants/rival', { limits: { clusters: 0 } });
  for (const tenant of ['shop', 'rival']) {
    tokens[tenant] = bodyOf(
      await scene.api.post('/v1/admin/tokens', { name: tenant, role: 'provisioner', tenant }),
      201,
    ).token;
  }
  // The catalog lists no versions until the api has read the cloud profile.
  await scene.learnsToRefuse({ name: 'probe', spec: { ...specWithWorkers(), region: 'nowhere' } });
  [service] = bodyOf(await call('GET', 'catalog'), 200).services;
});

it.concurrent("lists the caller's plans, with schemas that tell good parameters from bad", async () => {
  expect([service.name, service.plans.map(({ name }: any) => name)]).toEqual(['kubernetes', ['kept', 'small']]);
  const { $schema, ...schema } = service.plans[1].schemas.service_instance.create.parameters;
  expect([$schema, JSON.stringify(schema)]).toEqual([
    expect.stringContaining('draft-04'),
    expect.not.stringMatching(/"(const|oneOf)"/),
  ]);
  const fits = new Ajv({ validateFormats: false }).compile(schema);
  const tried = [{ name: 'a', nodes: 5, version: '1.34.3' }, { nodes: 6 }, { nodez: 3 }, { version: '1.2.3' }];
  expect(tried.map((each) => fits(each))).toEqual([true, false, false, false]);
});

it.concurrent('takes a cluster through its whole life', async () => {
  const life = instance('life');
  const resume = stall('life');
  const replies = await Promise.all([1, 2, 3].map(() => life.provision({ name: 'life', nodes: 3 })));
  const { id, operation } = await life.cluster();
  const accepted = {
    status: 202,
    body: { operation: operation.id, dashboard_url: `https://console.example/clusters/${id}` },
  };
  expect(replies).toMatchObject([accepted, accepted, accepted]);
  expect((await life.fetch()).status).toBe(404);
  expect([await life.update({ nodes: 4 }), await life.bind('b')]).toMatchObject(
    Array(2).fill(refusal(422, 'ConcurrencyError')),
  );
  resume();
  expect(await life.end(Promise.resolve(replies[0]))).toBe('succeeded');
  const repeats = [{ name: 'life', nodes: 3 }, { name: 'life', nodes: 4 }, { name: 'life' }, { nodes: 3 }];
  expect((await Promise.all(repeats.map(life.provision))).map(({ status }) => status)).toEqual([200, 409, 409, 409]);

  const resumeAgain = stall('life');
  const updates = await Promise.all([4, 5].map((nodes) => life.update({ nodes })));
  expect(updates.map(({ status }) => status).sort()).toEqual([202, 422]);
  const nodes = updates[0]!.status === 202 ? 4 : 5;
  const repeated = life.update({ name: 'life', nodes });
  expect(updates.map(({ body }) => body)).toContainEqual((await repeated).body);
  expect(await life.fetch()).toMatchObject(refusal(422, 'ConcurrencyError'));
  resumeAgain();
  expect(await life.end(repeated)).toBe('succeeded');
  expect((await scene.kubectl.getShoot('life'))?.spec.provider?.workers).toMatchObject([{ maximum: nodes }]);
  expect(bodyOf(await life.fetch(), 200)).toMatchObject({ ...idsOf('small'), parameters: { name: 'life', nodes } });

  const binding = bodyOf(await life.bind('b'), 201);
  expect([binding.credentials.kubeconfig, binding.metadata.renew_before < binding.metadata.expires_at]).toEqual([
    expect.stringContaining('apiVersion'),
    true,
  ]);
  expect([(await life.bind('b')).status, (await life.bind('b', { access: 'viewer' })).status]).toEqual([200, 409]);
  const rival = instance('life', 'small', 'rival');
  const tries = [
    await rival.fetch(),
    await rival.poll(),
    await rival.bind('b'),
    await rival.unbind('b'),
    await rival.update(),
    await rival.deprovision(),
  ];
  expect(tries.map(({ status }) => status)).toEqual([404, 404, 404, 410, 404, 410]);
  expect([await life.unbind('b'), await life.unbind('b')]).toMatchObject([{ status: 200, body: {} }, { status: 410 }]);

  bodyOf(await life.update({ deletionProtection: true }), 200);
  expect(await life.deprovision()).toMatchObject(refusal(422, 'DeletionProtected'));
  bodyOf(await life.update({ deletionProtection: false }), 200);
  expect(await life.end(life.deprovision())).toBe(410);
  expect([(await life.deprovision()).status, (await life.poll()).status, await scene.kubectl.getShoot('life')]).toEqual(
    [410, 410, undefined],
  );
  const audit = await scene.api.listAll('/v1/admin/audit?kind=cluster&actor=shop');
  expect(audit.filter(({ name }) => name === 'life').map(({ action }) => action)).toEqual(
    expect.arrayContaining(['create', 'update', 'kubeconfig', 'unbind', 'delete']),
  );
});

it.concurrent('tells a repeated provision from one that leaves a choice out', async () => {
  const chosen = {
    spec: { purpose: 'development' },
    labels: { stage: 'dev' },
    deletionProtection: true,
    expiresAt: '2099-01-01T00:00:00Z',
  };
  const picky = instance('picky');
  await picky.end(picky.provision(chosen));
  const repeats = [chosen, ...Object.keys(chosen).map((key) => ({ ...chosen, [key]: undefined }))];
  expect((await Promise.all(repeats.map(picky.provision))).map(({ status }) => status)).toEqual([
    200, 409, 409, 409, 409,
  ]);
});

it.concurrent('shows a retained cluster as deleted, until it is restored', async () => {
  const kept = instance('kept', 'kept');
  await kept.end(kept.provision({ expiresAt: null }));
  expect((await kept.provision({ expiresAt: null })).status).toBe(200);
  expect(await kept.update({ expiresAt: '2099-01-01T00:00:00Z' })).toMatchObject(refusal(403, 'Locked'));
  expect([(await kept.bind('a')).status, (await kept.bind('b', { access: 'admin' })).status]).toEqual([201, 403]);
  expect(await kept.update({}, idsOf('small'))).toMatchObject({ status: 422, body: { update_repeatable: false } });

  expect(await kept.end(kept.deprovision())).toBe('succeeded');
  const cluster = await kept.cluster();
  expect([cluster.state, cluster.name]).toEqual(['retained', expect.stringMatching(/^c[0-9a-f]{10}$/)]);
  expect([await kept.fetch(), await kept.deprovision(), await kept.provision()].map(({ status }) => status)).toEqual([
    404, 410, 409,
  ]);
  await scene.ended(await scene.ask(cluster, 'restore'));
  expect([(await kept.fetch()).status, (await kept.poll(cluster.operation.id)).body]).toMatchObject([
    200,
    { state: 'failed', instance_usable: true },
  ]);
});

it.concurrent('shows a stuck deletion as in progress, with the reason, until an operator ends it', async () => {
  const stuck = instance('stuck');
  await stuck.end(stuck.provision({ name: 'stuck' }));
  await script('stuck', 'delete-error');
  const accepted = stuck.deprovision();
  const { operation } = bodyOf(await accepted, 202);
  const { attention, ...cluster } = await scene.attention(await stuck.cluster(), 'approval_needed');
  expect((await stuck.poll(operation)).body).toEqual({
    state: 'in progress',
    description: expect.stringContaining(attention!.summary),
  });
  expect(await stuck.deprovision()).toMatchObject({ status: 202, body: { operation } });
  await eventually(async () => bodyOf(await scene.escalate(cluster, 'force'), 202));
  expect(await stuck.end(accepted)).toBe(410);
});

it.concurrent('fails a provision that a deprovision has overtaken', async () => {
  const brief = instance('brief');
  const resume = stall('brief');
  const { operation } = bodyOf(await brief.provision({ name: 'brief' }), 202);
  const accepted = brief.deprovision();
  await accepted;
  resume();
  expect([await brief.end(accepted), (await brief.poll(operation)).body.state]).toEqual([410, 'failed']);
});

it.concurrent("refuses with the specification's codes, and creates nothing", async () => {
  const put = (body: object, options = {}, query = '?accepts_incomplete=true') =>
    call('PUT', `service_instances/no${query}`, { ...idsOf('small'), ...body }, options);
  expect(await put({}, {}, '')).toMatchObject(refusal(422, 'AsyncRequired'));
  expect(await put({ maintenance_info: { version: '1.0.0' } })).toMatchObject(refusal(422, 'MaintenanceInfoConflict'));
  expect(await put({}, { as: 'rival' })).toMatchObject(refusal(422, 'QuotaExceeded'));
  expect(await put({}, { as: 'nobody' })).toMatchObject(refusal(401, 'Unauthenticated'));
  expect(await put({}, { headers: { 'x-broker-api-version': '3.0' } })).toMatchObject(
    refusal(412, 'VersionUnsupported'),
  );
  const invalid = {
    plan_id: { plan_id: 'hidden' },
    service_id: { service_id: undefined },
    nodes: { parameters: { nodes: 6 } },
    policy: { parameters: { policy: 'keeps' } },
    tenant: { parameters: { tenant: 'rival' } },
  };
  for (const [field, body] of Object.entries(invalid)) {
    expect(await put(body)).toMatchObject({ status: 400, body: { description: expect.stringContaining(field) } });
  }
  const echoed = await call('GET', 'service_instances/no/last_operation', undefined, {
    headers: { 'x-broker-api-request-identity': 'r-1' },
  });
  expect([echoed.status, echoed.headers.get('x-broker-api-request-identity')]).toEqual([404, 'r-1']);
  expect(await scene.api.get('/v2/catalog')).toMatchObject(refusal(400, 'VersionMissing'));
  expect(await instance('no').cluster()).toBeUndefined();
});

describe('afterwards', () => {
  it('runs the example of the docs', async () => {
    const example = /```sh\n([^`]+)```/.exec(readFileSync('docs/broker.md', 'utf8'))![1]!;
    await promisify(exec)(example, {
      env: { PATH: process.env.PATH, TOKEN: tokens.shop, SHOOTKEEPER_URL: scene.api.url },
    });
    expect(await instance('first').cluster()).toMatchObject({ name: 'web', tenant: 'shop', parameters: { nodes: 3 } });
  });

  (hasSpecification ? it : it.skip)('has answered as the document in BROKER_OPENAPI allows', () => {
    expect(exchanges.length).toBeGreaterThan(50);
    expect([...new Set(exchanges.flatMap(departuresOf))]).toEqual([]);
  });
});
