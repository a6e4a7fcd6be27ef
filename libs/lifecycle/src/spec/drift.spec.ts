import { acceptAsStored, describeDrift, differencesFrom, driftEvidence, driftOf } from './drift.js';

const pools = (...workers) => ({ provider: { workers } });
const image = (version) => pools({ name: 'big', machine: { image: { version } } });
const version = (version) => ({ kubernetes: { version } });
const wanting = (spec, more = {}) => ({ spec, labels: {}, annotations: {}, ...more });
const having = (spec, metadata = {}) => ({ metadata, spec });
const [A, B] = [{ name: 'a' }, { name: 'b' }];

it.each([
  ['is a changed field', { a: { b: 1 } }, { a: { b: 2 } }, 'spec.a.b is 2, not 1'],
  ['is a removed field', { a: { b: 1 } }, {}, 'spec.a.b is absent, not 1'],
  ['is an item that has gone from a list', { a: [1, 2] }, { a: [1, 3] }, 'spec.a is [1,3], not [1,2]'],
  ['is a list in another order', { a: [1, 2] }, { a: [2, 1] }, 'spec.a is [2,1], not [1,2]'],
  ['is not an item that was added to a list', { a: [1, 3], b: [] }, { a: [1, 2, 3], b: [A] }, ''],
  [
    'is not a default in an item without a name',
    { dns: { providers: [{ type: 't' }] } },
    { dns: { providers: [{ type: 't', primary: true }] } },
    '',
  ],
  [
    'is not an extension that was added, or their order',
    { extensions: [{ type: 'a' }, { type: 'b' }] },
    { extensions: [{ type: 'c' }, { type: 'b' }, { type: 'a' }] },
    '',
  ],
  ['is a changed item without a name', { a: [{ b: 1 }] }, { a: [{ b: 2 }] }, 'spec.a is [{"b":2}], not [{"b":1}]'],
  [
    'is an added zone',
    pools({ ...A, zones: ['x'] }),
    pools({ ...A, zones: ['x', 'y'] }),
    'spec.provider.workers[a].zones is ["x","y"], not ["x"]',
  ],
  [
    'is an added schedule',
    { hibernation: { schedules: [] } },
    { hibernation: { schedules: [{}] } },
    'spec.hibernation.schedules is [{}], not []',
  ],
  ['is not a default', { a: { b: 1 } }, { a: { b: 1, c: 2 }, d: 3 }, ''],
  ['is not a default inside a pool, or the order of pools', pools(A, B), pools(B, { ...A, cri: {} }), ''],
  ['is not an item that Gardener adds to another list', { extensions: [A] }, { extensions: [A, B] }, ''],
  ['is an added pool', pools(A), pools(A, B), 'spec.provider.workers[b] is {"name":"b"}, not absent'],
  ['is a removed pool', pools(A, B), pools(A), 'spec.provider.workers[b] is absent, not {"name":"b"}'],
  [
    'is a changed pool, once',
    pools({ ...A, maximum: 1 }),
    pools({ ...A, maximum: 2 }),
    'spec.provider.workers[a].maximum is 2, not 1',
  ],
  ['is not what fills an empty version', version(''), version('1.33.5'), ''],
  ['is not what fills an empty image version', image(''), image('1592.1.0'), ''],
  ['is not what fills a null', pools({ ...A, machine: null }), pools({ ...A, machine: { type: 'x' } }), ''],
  ['is not what fills a null in an item without a name', { a: [{ b: null }] }, { a: [{ b: 1 }] }, ''],
  ['is other text that was empty', { a: '' }, { a: 'b' }, 'spec.a is "b", not ""'],
  ['is not a resolved version', version('1.33'), version('1.33.5'), ''],
  ['is not an upgrade by maintenance', version('1.9.10'), version('1.10.0'), ''],
  ['is not an upgraded image', image('1592.1.0'), image('1592.2.0-gl'), ''],
  [
    'is a lower image',
    image('1592.10'),
    image('1592.9.0'),
    'spec.provider.workers[big].machine.image.version is "1592.9.0", not "1592.10"',
  ],
  [
    'is a version that cannot be compared',
    version('next'),
    version('1.33.5'),
    'spec.kubernetes.version is "1.33.5", not "next"',
  ],
  ['is a version that has gone', version('1.33'), version(undefined), 'spec.kubernetes.version is absent, not "1.33"'],
  [
    'is a higher version of something else',
    { addon: { spec: version('1') } },
    { addon: { spec: version('2') } },
    'spec.addon.spec.kubernetes.version is "2", not "1"',
  ],
  [
    "is not a pool's upgraded version",
    pools({ name: 'big', ...version('1.32') }),
    pools({ name: 'big', ...version('1.32.4') }),
    '',
  ],
  ['is a higher number elsewhere', { a: '1' }, { a: '2' }, 'spec.a is "2", not "1"'],
  [
    "is not in Gardener's own fields",
    { hibernation: { enabled: true }, seedName: 'a', secretBindingName: 'b', cloudProfileName: 'c' },
    {},
    '',
  ],
])('drift %s', (_name, asked, live, described) => {
  expect(describeDrift(differencesFrom(wanting(asked), having(live)))).toBe(described);
});

it('drift covers labels and annotations, but not an operation that Gardener has consumed', () => {
  const annotations = { b: '1', 'gardener.cloud/operation': 'reconcile', 'maintenance.gardener.cloud/operation': 'x' };
  const found = differencesFrom(
    wanting({}, { labels: { a: '1', c: '1' }, annotations }),
    having({}, { labels: { c: '1' }, annotations: { b: '2' } }),
  );
  expect(found).toStrictEqual([
    { path: ['labels', 'a'], wanted: '1' },
    { path: ['annotations', 'b'], wanted: '1', actual: '2' },
  ]);
  expect(driftEvidence(found)[0]).toEqual({ path: 'labels.a', wanted: '1', actual: null });
});

it('drift is not in the keys that Gardener keeps, which an exported Shoot has', () => {
  const labels = {
    'shoot.gardener.cloud/status': 'healthy',
    'provider.extensions.gardener.cloud/aws': 'true',
    'name.seed.gardener.cloud/a': 'true',
  };
  const annotations = {
    'shoot.gardener.cloud/tasks': 'x',
    'gardener.cloud/created-by': 'y',
    'shoot.gardener.cloud/ignore': 'true',
  };
  expect(describeDrift(differencesFrom(wanting({}, { labels, annotations }), having({})))).toBe(
    'annotations.shoot.gardener.cloud/ignore is absent, not "true"',
  );
});

it.each([
  ['a default', { maintenance: { timeWindow: 'a' } }, { maintenance: { timeWindow: 'b' } }, [], 0],
  ["a pool's default", pools({ ...A, maxSurge: 1 }), pools({ ...A, maxSurge: 2 }), [], 0],
  ['a field that has no default', pools({ ...A, maximum: 1 }), pools({ ...A, maximum: 2 }), [], 1],
  ['an added pool', pools(A), pools(A, B), [], 1],
  ['a field that a PATCH has set', { purpose: 'a' }, { purpose: 'b' }, [['spec', 'purpose']], 1],
])('on an adopted Shoot, a change of %s', (_name, asked, live, patched, count) => {
  expect(driftOf(wanting(asked, { origin: 'adopted', work: { asStored: [], patched } }), having(live))).toHaveLength(
    count,
  );
});

it('describes five differences, briefly, and counts the rest', () => {
  const differences = [...'abcdefg'].map((key) => ({ path: [key], actual: 'x'.repeat(500) }));
  expect(describeDrift(differences)).toMatch(/^(\w is "x{119}, not absent; ){5}and 2 more$/);
  expect(describeDrift(differences.slice(0, 5))).not.toContain('more');
});

describe('what the garden made of our own write', () => {
  const stored = (key, actual) => ({ path: ['spec', key], wanted: '1h', actual });
  const cluster = wanting(
    { a: '1h', b: '1h', c: '1h' },
    { work: { asStored: [stored('a', '1h0m'), stored('b', 'old')] } },
  );
  const shoot = having({ a: '1h0m', b: '60m', c: '2h' });

  it('is no drift until it changes', () => {
    expect(driftOf(cluster, shoot)).toEqual([stored('b', '60m'), stored('c', '2h')]);
  });

  it.each([
    [{ type: 't', primary: true }, 0],
    [{ type: 'other' }, 1],
  ])('may gain additions, and nothing else: %j', (provider, count) => {
    const dns = (...providers) => ({ dns: { providers } });
    const asked = wanting(dns({ type: 't', domains: { include: [] } }));
    const asStored = differencesFrom(asked, having(dns({ type: 't', domains: {} })));
    expect(driftOf({ ...asked, work: { asStored } }, having(dns({ domains: {}, ...provider })))).toHaveLength(count);
  });

  it('is accepted only for the fields written', () => {
    expect(acceptAsStored(cluster, shoot, [['spec', 'b'], ['labels']])).toEqual([
      stored('a', '1h0m'),
      stored('b', '60m'),
    ]);
  });
});

it.each([
  ['a field that it no longer has', { kubernetes: { enableStaticTokenKubeconfig: false } }, 0],
  ['maxEmptyBulkDelete', { kubernetes: { clusterAutoscaler: { maxEmptyBulkDelete: 10 } } }, 0],
  ['anonymous access that is off', { kubernetes: { kubeAPIServer: { enableAnonymousAuthentication: false } } }, 0],
  ['anonymous access that is on', { kubernetes: { kubeAPIServer: { enableAnonymousAuthentication: true } } }, 1],
  ['a dashboard that is off', { addons: { kubernetesDashboard: { enabled: false, authenticationMode: 'token' } } }, 0],
  ['a dashboard that is on', { addons: { kubernetesDashboard: { enabled: true } } }, 1],
  ["a provider's own setting", { provider: { infrastructureConfig: { anything: 1 } } }, 1],
])('a newer Gardener is the one that removed %s, unless it has an effect', (_name, asked, count) => {
  expect(driftOf(wanting(asked, { work: { asStored: [] } }), having({}))).toHaveLength(count);
});
