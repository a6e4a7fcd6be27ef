import { aPlan, aPool, aSpec, NODES, SIZE } from '../testing/plans.js';
import { planSchema } from './schema.js';

const profile = {
  type: 'aws',
  kubernetes: {
    versions: [
      { version: '1.35.0', classification: 'preview' },
      { version: '1.34.2' },
      { version: '1.33.1', classification: 'deprecated', expirationDate: '2031-01-01T00:00:00Z' },
      { version: '1.32.0', expirationDate: '2020-01-01T00:00:00Z' },
    ],
  },
  machineImages: [{ name: 'linux', versions: [{ version: '1.0.0', architectures: ['amd64'] }] }],
  machineTypes: [
    { name: 'small', architecture: 'amd64' },
    { name: 'large', architecture: 'amd64' },
    { name: 'arm', architecture: 'arm64' },
    { name: 'retired', usable: false },
  ],
  regions: [
    { name: 'eu', zones: [{ name: 'eu-a' }, { name: 'eu-b', unavailableMachineTypes: ['large'] }] },
    { name: 'us', zones: [{ name: 'us-a', unavailableMachineTypes: ['small'] }] },
    { name: 'asia', zones: [{ name: 'asia-a' }] },
  ],
};

function schemaOf(plan: object, form = {}) {
  const rest = { now: '2030-01-01T00:00:00.000Z', namespaces: ['garden-a'], tenantLabels: {}, locks: [] };
  return JSON.parse(JSON.stringify(planSchema({ plan: aPlan(plan), profile, ...rest, ...form })));
}

it.each<[string, string, any, string[], string[]]>([
  ['usable machine types', SIZE, {}, [], ['small', 'large', 'arm']],
  ['machine types that the fixed zones have', SIZE, { zones: ['eu-b'] }, ['region'], ['small', 'arm']],
  [
    'all machine types if the zones can change',
    SIZE,
    { zones: ['eu-b'] },
    ['provider.workers.zones'],
    ['small', 'large', 'arm'],
  ],
  ['machine types of the fixed architecture', SIZE, { machine: { architecture: 'arm64' } }, [], ['arm']],
  [
    'machine types that the fixed image runs on',
    SIZE,
    { machine: { image: { name: 'linux' } } },
    [],
    ['small', 'large'],
  ],
  ['regions that have the fixed machine type', 'region', {}, [], ['eu', 'asia']],
  ['the region of the fixed zones', 'region', { zones: ['eu-a'] }, [], ['eu']],
  ['all regions if the pools can change', 'region', { zones: ['eu-a'] }, ['provider.workers'], ['eu', 'us', 'asia']],
])('offers %s', (_name, path, pool, overridable, expected) => {
  const { properties } = schemaOf({ spec: aSpec({}, [aPool(pool)]), overridable, parameters: { p: { path } } });
  expect(properties.parameters.properties.p.enum).toEqual(expected);
});

it('marks deprecated versions, leaves expired ones out, and keeps a short default', () => {
  const { properties } = schemaOf({
    spec: aSpec({ kubernetes: { version: '1.34' } }),
    overridable: ['kubernetes.version'],
  });
  expect(properties.spec.properties.kubernetes.properties.version).toEqual({
    type: 'string',
    default: '1.34',
    enum: ['1.35.0', '1.34.2', '1.33.1', '1.34'],
    oneOf: [
      { const: '1.35.0', title: '1.35.0 (preview)' },
      { const: '1.34.2', title: '1.34.2' },
      {
        const: '1.33.1',
        title: '1.33.1 (deprecated)',
        deprecated: true,
        description: 'It expires at 2031-01-01T00:00:00Z.',
      },
      { const: '1.34', title: '1.34' },
    ],
  });
});

it("describes an overridable list by its items, with the plan's list as its default", () => {
  const { workers } = schemaOf({ overridable: ['provider.workers'] }).properties.spec.properties.provider.properties;
  expect(workers).toMatchObject({ type: 'array', default: [aPool()] });
  expect(workers.items.properties).toMatchObject({
    maximum: { type: 'integer' },
    zones: { type: 'array', items: { enum: ['eu-a', 'eu-b'] } },
    machine: { properties: { type: { enum: ['small', 'large', 'arm'] } } },
  });
});

it('gives bounds, defaults, required parameters and locks, also without a profile', () => {
  const { region: _region, ...spec } = aSpec();
  const parameters = { nodes: { path: NODES, minimum: 0, maximum: 5 }, region: { path: 'region' } };
  const schema = schemaOf(
    { spec, parameters, lifetime: { maxSeconds: 60 } },
    { profile: null, locks: ['deletionProtection'] },
  );
  expect(schema.properties.parameters).toEqual({
    type: 'object',
    properties: { nodes: { type: 'integer', minimum: 1, maximum: 5, default: 2 }, region: { type: 'string' } },
    required: ['region'],
    additionalProperties: false,
  });
  expect(schema.properties).toMatchObject({
    spec: { additionalProperties: false },
    deletionProtection: { readOnly: true, const: false },
    expiresAt: { default: '2030-01-01T00:01:00.000Z' },
  });
});

it('describes the whole form of a plan that offers nothing', () => {
  const closed = { type: 'object', properties: {}, additionalProperties: false };
  expect(schemaOf({}, { tenantLabels: { team: 'a' } })).toEqual({
    ...{ $schema: 'https://json-schema.org/draft/2020-12/schema', title: 'small', type: 'object' },
    properties: {
      namespace: { type: 'string', enum: ['garden-a'], default: 'garden-a' },
      ...{ parameters: closed, spec: closed },
      labels: {
        type: 'object',
        properties: { team: { type: 'string', default: 'a' } },
        additionalProperties: { type: 'string' },
      },
      deletionProtection: { type: 'boolean', default: false },
      expiresAt: { type: 'string', format: 'date-time', description: 'When to delete the cluster.' },
    },
  });
});

it('shows what is locked as read-only, and how long a cluster may live', () => {
  const plan = { lifetime: { defaultSeconds: 60, maxSeconds: 3600 }, parameters: { place: { path: 'region' } } };
  const locks = ['labels', 'deletionProtection', 'expiresAt', 'parameters.place'];
  expect(schemaOf(plan, { locks, tenantLabels: { team: 'a' }, profile: null }).properties).toMatchObject({
    parameters: { properties: { place: { readOnly: true, const: 'eu' } } },
    labels: { properties: { team: { readOnly: true, const: 'a' } }, additionalProperties: false },
    deletionProtection: { readOnly: true, const: false },
    expiresAt: {
      readOnly: true,
      default: '2030-01-01T00:01:00.000Z',
      description: expect.stringContaining('01:00:00.000Z at the latest'),
    },
  });
});

it('lists overridable fields under their parents, and a list as a whole', () => {
  const overridable = ['region', 'provider.workers.maximum', 'provider.workers.maxSurge', 'dns', 'unknown'];
  const object = (properties, additionalProperties) => ({ type: 'object', properties, additionalProperties });
  const pool = object({ maximum: { type: 'integer' }, maxSurge: { type: ['integer', 'string'] } }, true);
  const provider = object({ workers: { type: 'array', items: pool, default: [aPool()] } }, false);
  expect(schemaOf({ overridable }, { profile: null }).properties.spec).toEqual(
    object({ region: { type: 'string', default: 'eu' }, provider, dns: { type: 'object' } }, false),
  );
});

it("names a pool's usual fields where whole pools are overridable", () => {
  const { items } = schemaOf({ overridable: ['provider.workers'] }).properties.spec.properties.provider.properties
    .workers;
  expect(Object.keys(items.properties).sort()).toEqual([
    'kubernetes',
    'machine',
    'maximum',
    'minimum',
    'name',
    'volume',
    'zones',
  ]);
  expect(items.properties.zones).toEqual({ type: 'array', items: { type: 'string', enum: ['eu-a', 'eu-b'] } });
});

it.each([
  [{}, { type: 'integer', minimum: 1, default: 2 }],
  [
    { minimum: 0, maximum: 9 },
    { type: 'integer', minimum: 1, maximum: 9, default: 2 },
  ],
  [
    { minimum: 2, enum: [2, 3] },
    { type: 'integer', minimum: 2, enum: [2, 3], default: 2 },
  ],
])("joins a parameter's bounds %j with its pool's", (bounds, schema) => {
  expect(
    schemaOf({ parameters: { nodes: { path: NODES, ...bounds } } }).properties.parameters.properties.nodes,
  ).toEqual(schema);
});
