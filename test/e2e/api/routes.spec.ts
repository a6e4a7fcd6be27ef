import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import type { Cluster } from '@app/contract';
import { workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, startSystem, type System } from '../../support/index.js';
import { CALLERS, ok, type Rule, type Rules } from './access/outcomes.js';
import { callerOf } from './in-process-api.js';

const folder = new URL('access/rules/', import.meta.url);
const RULES: [string, Rule][] = [];
for (const file of await readdir(folder)) {
  const rules: Rules = (await import(`./access/rules/${file}`)).default;
  for (const [route, rule] of Object.entries(rules))
    RULES.push([route, Array.isArray(rule) ? { outcomes: rule } : rule]);
}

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

function pathFor(template: string, cluster: Cluster, params: Rule['params'] = {}) {
  return template
    .replace(/\{(\w+)\}/g, (parameter, name) => params[name] ?? parameter)
    .replace('clusters/{id}', `clusters/${cluster.id}`)
    .replace('operations/{id}', `operations/${cluster.operation!.id}`)
    .replace('{name}', 'absent')
    .replace(/\{\w+\}/g, () => randomUUID());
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
  it('has exactly one rule in access/rules', async () => {
    const { paths } = bodyOf(await system.api.as(null).get('/openapi.json'), 200);
    const served = Object.keys(paths).flatMap((path) =>
      Object.keys(paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(served.sort()).toEqual(RULES.map(([route]) => route).sort());
  });

  it.each(RULES)('%s lets in only those it should', async (route, { outcomes: expected, params, ...request }) => {
    const [method, template] = route.split(' ') as [string, string];
    const cluster = await system.createCluster({ tenant: 'own' });
    const outcomes: Record<string, unknown> = {};
    for (const [caller, token] of Object.entries(tokens)) {
      // Those who may not change the cluster have all had their turn by now.
      if (caller === 'provisioner') expect(await system.cluster(cluster)).toEqual(cluster);
      const call = callerOf(system.api.url);
      const { status, text } = await call(method, pathFor(template, cluster, params), { token, ...request });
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
    for (const [route, { body, headers, params }] of RULES) {
      const [method, template] = route.split(' ') as [string, string];
      const path = pathFor(template, cluster, params);
      const send = async (to: string, options = {}) => {
        const { status } = await call(method, to, { body, headers, ...options });
        if (status >= 500) faults.push(`${status} ${method} ${to} ${JSON.stringify(options)}`);
      };
      for (const { name, in: place } of paths[template][method.toLowerCase()].parameters) {
        const values = (name === 'cursor' ? cursors : odd).map(encodeURIComponent);
        if (place === 'header') await send(path, { headers: { ...headers, [name]: '"\xff\'' } });
        for (const value of place === 'header' ? [] : values) {
          await send(
            place === 'query'
              ? `${path}?${name}=${value}`
              : pathFor(template.replace(`{${name}}`, value), cluster, params),
          );
        }
      }
    }
    expect(faults).toEqual([]);
  });
});
