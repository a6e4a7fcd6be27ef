import { deleteOptionsFor } from './act.js';
import { BUILT_IN_CLEANERS } from './built-in.js';
import { objectsIn } from './file-source.js';
import { Sandbox } from './lua/sandbox.js';
import { planRun } from './plan.js';
import { anObject, aPod, aSpec, holding } from './testing/builders.js';

const now = new Date('2030-01-01T12:00:00Z');
const sandbox = new Sandbox({ now, limits: { milliseconds: 60_000 } });
afterAll(() => sandbox.close());

const namesDue = async (spec, source) =>
  (await planRun(spec, source, sandbox)).due.map(({ object }: any) => object.metadata.name);
const lua = (name: string, body: string) => `function ${name}() ${body} end`;

describe('selection', () => {
  const cluster = holding(
    anObject('Namespace', 'dev', { labels: { env: 'dev' } }),
    aPod('a', { namespace: 'dev', labels: { app: 'web' } }),
    aPod('b', { labels: { app: 'db' } }),
    aPod('c', { deletionTimestamp: now.toISOString() }),
    anObject(
      'Event',
      'e',
      { namespace: 'default' },
      { reason: 'Evicted', involvedObject: { kind: 'Pod', name: 'b', uid: 'uid-b' } },
    ),
    anObject(
      'Event',
      'f',
      { namespace: 'dev' },
      { reason: 'Evicted', involvedObject: { kind: 'Pod', name: 'a', uid: 'older' } },
    ),
  );
  const filter = (operation: string, value?: string) => ({ labelFilters: [{ key: 'app', operation, value }] });
  const evicted = lua('evaluate', 'return { matching = #events == 1 and events[1].reason == "Evicted" }');

  it.each<[string, object, string[]]>([
    ['leaves out what is being deleted', {}, ['a', 'b']],
    ['takes it on request', { excludeDeleted: false }, ['a', 'b', 'c']],
    ['Equal', filter('Equal', 'web'), ['a']],
    ['Different', filter('Different', 'web'), ['b']],
    ['Has', { ...filter('Has'), excludeDeleted: false }, ['a', 'b']],
    ['DoesNotHave', { ...filter('DoesNotHave'), excludeDeleted: false }, ['c']],
    ['a namespace selector', { namespaceSelector: 'env=dev' }, ['a']],
    ['a namespace selector that matches nothing', { namespaceSelector: 'env=prod' }, []],
    ['a namespace beside a selector', { namespaceSelector: 'env=dev', namespace: 'default' }, ['b', 'a']],
    ['another group', { group: 'example.com' }, []],
    ['an object of two selectors once', [{}, { namespace: 'dev' }], ['a', 'b']],
    ["an object's own events", { includeEvents: true, evaluate: evicted }, ['b']],
  ])('%s', async (_name, selector, names) => {
    expect(await namesDue(aSpec(selector), cluster)).toEqual(names);
  });

  it('judges every object of a long list', async () => {
    const pods = Array.from({ length: 250 }, (_, i) => aPod(`p${i}`, {}, { i }));
    const spec = aSpec({ evaluate: lua('evaluate', 'return { matching = obj.i % 83 == 0 }') });
    expect(await namesDue(spec, holding(...pods))).toEqual(['p0', 'p83', 'p166', 'p249']);
  });

  it.each([
    ['return { resources = { { resource = resources[2] } } }', ['b']],
    ['return { resources = {} }', []],
    ['return {}', []],
  ])('aggregates with %s', async (body, names) => {
    expect(await namesDue(aSpec({}, { aggregatedSelection: lua('evaluate', body) }), cluster)).toEqual(names);
  });

  const aggregating = (body: string) => ({ aggregatedSelection: lua('evaluate', body) });
  const transforming = (body: string) => ({ action: 'Transform', transform: lua('transform', body) });
  it.each([
    [
      { evaluate: lua('evaluate', 'return { matching = "false" }') },
      {},
      'on Pod dev/a: matching must be true or false',
    ],
    [{}, aggregating('return { resources = resources }'), 'must be a list of { resource'],
    [
      {},
      aggregating('local r = resources[1] r.metadata.name = "x" return { resources = { { resource = r } } }'),
      'no selector selected',
    ],
    [{}, transforming('obj.metadata.name = "x" return { resource = obj }'), 'may not change'],
    [
      {},
      transforming('assert(obj.metadata.name == "a") return { resource = obj }'),
      'transform failed on Pod default/b',
    ],
  ])('fails the whole plan for %j %j', async (selector, spec, message) => {
    await expect(namesDue(aSpec(selector, spec), cluster)).rejects.toThrow(message);
  });

  it('transforms an object as the aggregation left it', async () => {
    const spec = aSpec(
      {},
      {
        ...aggregating('resources[1].n = 1 return { resources = { { resource = resources[1] } } }'),
        ...transforming('obj.n = obj.n + 1 return { resource = obj }'),
      },
    );
    const { due } = await planRun(spec, holding(aPod('a')), sandbox);
    expect(due[0]!.transformed).toEqual(aPod('a', {}, { n: 2 }));
  });

  it('keeps an emptied list a list, and the update bound to what was judged', async () => {
    const spec = aSpec(
      {},
      transforming(
        'local m = obj.metadata m.finalizers, m.labels, m.uid, m.resourceVersion = {}, {} return { resource = obj }',
      ),
    );
    const { due } = await planRun(spec, holding(aPod('a', { finalizers: ['x'], resourceVersion: '7' })), sandbox);
    expect(due[0]!.transformed).toEqual(aPod('a', { finalizers: [], labels: {}, resourceVersion: '7' }));
  });
});

it('acts at the threshold, and counts again after a miss or for a new object of that name', async () => {
  const [pod, successor] = [aPod('a'), aPod('a', { uid: 'new' })];
  const due: number[] = [];
  let occurrences = {};
  for (const objects of [[pod], [], [pod], [pod], [successor]]) {
    const plan = await planRun(aSpec({}, { occurrenceThreshold: 2 }), holding(...objects), sandbox, occurrences);
    occurrences = plan.occurrences;
    due.push(plan.due.length);
  }
  expect(due).toEqual([0, 0, 0, 1, 0]);
});

it.each([
  [{ maxCount: 2 }, 'Delete', false],
  [{ maxCount: 1 }, 'Delete', true],
  [{ maxCount: 0 }, 'Delete', true],
  [{ maxPercentage: 50 }, 'Delete', false],
  [{ maxPercentage: 49 }, 'Delete', true],
  [{ maxCount: 0 }, 'Scan', false],
])('with 2 of 4 matching, blastRadiusLimit %j on %s refuses: %s', async (blastRadiusLimit, action, refuses) => {
  const spec = aSpec(
    { evaluate: lua('evaluate', 'return { matching = obj.metadata.name < "c" }') },
    { blastRadiusLimit, action },
  );
  const { refusal } = await planRun(spec, holding(...['a', 'b', 'c', 'd'].map((name) => aPod(name))), sandbox);
  expect(refusal !== null).toBe(refuses);
});

it.each([
  [240, 30, false],
  [300, 0, false],
  [301, 0, true],
  [360, 30, true],
  [360, 3600, true],
  [360, -1, true],
  [240, -3600, false],
])('terminating-pods, %i s after a delete with grace %i: %s', async (age, grace, matches) => {
  const deletionTimestamp = new Date(now.getTime() + (grace - age) * 1000).toISOString();
  const pods = holding(aPod('live'), aPod('stuck', { deletionTimestamp, deletionGracePeriodSeconds: grace }));
  expect(await namesDue(BUILT_IN_CLEANERS.get('terminating-pods')!.spec, pods)).toEqual(matches ? ['stuck'] : []);
});

it.each([
  ['0 stays 0', 0, null, 'Pod', 0],
  ['a negative counts as 1', -5, null, 'Pod', 1],
  ['a pod gets no more than is left', 600, 90.9, 'Pod', 90],
  ["that cuts the pod's own too", undefined, 90, 'Pod', 90],
  ['but never lengthens it', undefined, 500, 'Pod', undefined],
  ['nothing is left', 600, -20, 'Pod', 0],
  ['other kinds keep theirs', 600, 90, 'Secret', 600],
])('grace period: %s', (_name, gracePeriodSeconds, left, kind, sent) => {
  const object = anObject(kind, 'a', {}, { spec: { terminationGracePeriodSeconds: 120 } });
  expect(deleteOptionsFor(aSpec({}, { deleteOptions: { gracePeriodSeconds } }), object, left).gracePeriodSeconds).toBe(
    sent,
  );
});

it('reads Lists, and names what an object lacks', () => {
  const podList = { apiVersion: 'v1', kind: 'PodList', items: [{ metadata: { name: 'a', uid: 'uid-a' } }] };
  expect(objectsIn({ apiVersion: 'v1', kind: 'List', items: [podList, aPod('b')] })).toEqual([
    anObject('Pod', 'a'),
    aPod('b'),
  ]);
  expect(() => objectsIn({ apiVersion: 'v1', metadata: { name: 'a' } })).toThrow('has no kind');
});
