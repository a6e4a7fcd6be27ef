import { randomUUID } from 'node:crypto';
import type { Cluster } from '@app/contract';
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, startSystem, type System } from '../../support/index.js';
import { callerOf } from './in-process-api.js';

/** The cluster in each path belongs to the tenant "own". */
const CALLERS = {
  nobody: null,
  otherViewer: { role: 'viewer', tenant: 'other' },
  otherProvisioner: { role: 'provisioner', tenant: 'other' },
  viewer: { role: 'viewer', tenant: 'own' },
  provisioner: { role: 'provisioner', tenant: 'own' },
  fleetViewer: { role: 'viewer' },
  admin: { role: 'admin' },
};

/** What each caller gets, in the order above. `ok` is any answer of the route's own, a 409 or 422 included. */
const ok = 'ok';
const OPEN = [ok, ok, ok, ok, ok, ok, ok];
const ANY_TOKEN = [401, ok, ok, ok, ok, ok, ok];
const READS_A_CLUSTER = [401, 404, 404, ok, ok, ok, ok];
const CREATES = [401, 403, 403, 403, ok, 403, ok];
const CHANGES_A_CLUSTER = [401, 403, 404, 403, ok, 403, ok];
const READS_THE_FLEET = [401, 403, 403, 403, 403, ok, ok];
const ADMIN = [401, 403, 403, 403, 403, 403, ok];
/** For the id or name of something that does not exist. */
const ADMIN_NOT_FOUND = [401, 403, 403, 403, 403, 403, 404];

const named = (kind: string) => ({
  [`GET /v1/admin/${kind}`]: ADMIN,
  [`PUT /v1/admin/${kind}/{name}`]: ADMIN,
  [`GET /v1/admin/${kind}/{name}`]: ADMIN_NOT_FOUND,
  [`DELETE /v1/admin/${kind}/{name}`]: ADMIN_NOT_FOUND,
});

const EXPECTED = {
  'GET /healthz': OPEN,
  'GET /readyz': OPEN,
  'GET /v1/me': ANY_TOKEN,
  'POST /v1/session': ADMIN,
  'DELETE /v1/session': ANY_TOKEN,
  'GET /v1/events': ANY_TOKEN,
  'GET /v1/plans': ANY_TOKEN,
  'GET /v1/clusters': ANY_TOKEN,
  'POST /v1/clusters': CREATES,
  'GET /v1/clusters/{id}': READS_A_CLUSTER,
  'GET /v1/clusters/{id}/transitions': READS_A_CLUSTER,
  'GET /v1/clusters/{id}/operations': READS_A_CLUSTER,
  'GET /v1/operations/{id}': READS_A_CLUSTER,
  'PATCH /v1/clusters/{id}': CHANGES_A_CLUSTER,
  'DELETE /v1/clusters/{id}': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/hibernate': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/wake': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/retry': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/restore': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/kubeconfig': CHANGES_A_CLUSTER,
  'GET /v1/admin/overview': READS_THE_FLEET,
  'GET /v1/admin/deletions': READS_THE_FLEET,
  'GET /v1/admin/clusters/{id}/diagnosis': READS_THE_FLEET,
  'GET /v1/admin/leaks': READS_THE_FLEET,
  'GET /v1/admin/pauses': READS_THE_FLEET,
  'POST /v1/admin/pauses': ADMIN,
  'DELETE /v1/admin/pauses/{id}': ADMIN_NOT_FOUND,
  'POST /v1/admin/leaks/{id}/resolve': ADMIN_NOT_FOUND,
  'POST /v1/admin/escalations': ADMIN,
  'POST /v1/admin/clusters/{id}/escalations': ADMIN,
  'POST /v1/admin/clusters/{id}/release': ADMIN,
  'POST /v1/admin/clusters/{id}/cleaner-runs': ADMIN,
  'GET /v1/admin/clusters/{id}/cleaner-runs': ADMIN,
  'GET /v1/admin/clusters/{id}/cleaner-runs/{runId}': ADMIN_NOT_FOUND,
  'GET /v1/admin/unmanaged': ADMIN,
  'POST /v1/admin/adoptions': ADMIN,
  'POST /v1/admin/tokens': ADMIN,
  'GET /v1/admin/tokens': ADMIN,
  'GET /v1/admin/tokens/{id}': ADMIN_NOT_FOUND,
  'DELETE /v1/admin/tokens/{id}': ADMIN_NOT_FOUND,
  'GET /v1/admin/webhooks/{name}/deliveries': ADMIN_NOT_FOUND,
  ...named('policies'),
  ...named('plans'),
  ...named('tenants'),
  ...named('cleaners'),
  ...named('webhooks'),
};

let system: System;
const tokens: Record<string, string | null> = {};

beforeAll(async () => {
  system = await startSystem({ workers: 0 });
  bodyOf(await system.api.put('/v1/admin/plans/small', { spec: workerlessSpec() }), 200);
  for (const [name, grant] of Object.entries(CALLERS)) {
    tokens[name] =
      grant && bodyOf(await system.api.post('/v1/admin/tokens', { name: `a-${name}`, ...grant }), 201).token;
  }
});
afterAll(() => system?.stop());

function pathFor(template: string, cluster: Cluster) {
  return template
    .replace('clusters/{id}', `clusters/${cluster.id}`)
    .replace('operations/{id}', `operations/${cluster.operation!.id}`)
    .replace('{name}', 'absent')
    .replace(/\{\w+\}/, randomUUID());
}

function bodyFor(route: string) {
  if (route === 'POST /v1/clusters') return { name: 'new', plan: 'small', tenant: 'own' };
  if (route.startsWith('PUT')) return { unknown: true };
  if (route.startsWith('PATCH')) return { annotations: { note: 'changed' } };
}

describe('Idempotency-Key', () => {
  // First in the file, so that the api has nothing cached yet.
  it('makes one cluster for each key when many keys and their repeats arrive at once', async () => {
    const names = Array.from({ length: 15 }, (_, i) => `once-${i}`);
    const create = (name: string) =>
      system.api.post(
        '/v1/clusters',
        { name, plan: 'small', tenant: 'keys' },
        { headers: { 'idempotency-key': name } },
      );
    const [firsts, repeats] = await Promise.all([0, 1].map(() => Promise.all(names.map(create))));
    expect(repeats!.map((reply) => bodyOf(reply, 202))).toEqual(firsts!.map((reply) => bodyOf(reply, 202)));
    expect(repeats![0]!.headers.get('etag')).toBe(firsts![0]!.headers.get('etag'));
    expect(await system.api.listAll('/v1/clusters?tenant=keys')).toHaveLength(names.length);
  });
});

describe('every route', () => {
  it('has an expectation here', async () => {
    const { paths } = bodyOf(await system.api.as(null).get('/openapi.json'), 200);
    const served = Object.keys(paths).flatMap((path) =>
      Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(served.sort()).toEqual(Object.keys(EXPECTED).sort());
  });

  it.each(Object.entries(EXPECTED))('%s lets in only those it should', async (route, expected) => {
    const [method, template] = route.split(' ') as [string, string];
    const cluster = await system.createCluster({ tenant: 'own' });
    const outcomes: Record<string, unknown> = {};
    for (const [caller, token] of Object.entries(tokens)) {
      // Those who may not change the cluster have all had their turn by now.
      if (caller === 'provisioner') expect(await system.cluster(cluster)).toEqual(cluster);
      const call = callerOf(system.api.url);
      const { status, text } = await call(method, pathFor(template, cluster), { token, body: bodyFor(route) });
      outcomes[caller] = status < 300 || status === 409 || status === 422 ? ok : status;
      if (caller.startsWith('other')) expect(text).not.toContain('"own"');
    }
    expect(outcomes).toEqual(
      Object.fromEntries(Object.keys(CALLERS).map((caller, index) => [caller, expected[index]])),
    );
  });

  it('answers odd text in any path, filter or header without a fault of its own', async () => {
    const { paths } = bodyOf(await system.api.get('/openapi.json'), 200);
    const cluster = await system.createCluster({ tenant: 'own' });
    const call = callerOf(system.api.url, system.token);
    const positions = [
      `"'"`,
      '"2030-13-45"',
      '-1',
      '9007199254740991',
      '["x", "y"]',
      '[1, "y"]',
      `["1", "${cluster.id}"]`,
    ];
    const odd = ['\0', '\'"%_\\;😀\u202e', '9'.repeat(30)];
    const cursors = positions.map((position) => Buffer.from(position).toString('base64url'));

    const faults: string[] = [];
    for (const route of Object.keys(EXPECTED)) {
      const [method, template] = route.split(' ') as [string, string];
      const path = pathFor(template, cluster);
      const send = async (to: string, options = {}) => {
        const { status } = await call(method, to, { body: bodyFor(route), ...options });
        if (status >= 500) faults.push(`${status} ${method} ${to} ${JSON.stringify(options)}`);
      };
      for (const { name, in: place } of paths[template][method.toLowerCase()].parameters) {
        const values = (name === 'cursor' ? cursors : odd).map(encodeURIComponent);
        if (place === 'header') await send(path, { headers: { [name]: '"\xff\'' } });
        for (const value of place === 'header' ? [] : values) {
          await send(
            place === 'query' ? `${path}?${name}=${value}` : pathFor(template.replace(`{${name}}`, value), cluster),
          );
        }
      }
    }
    expect(faults).toEqual([]);
  });
});
