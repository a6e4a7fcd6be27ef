import { malformedFaults } from '../spec/rules.js';
import { aPlan, aPool, aSpec, NODES } from '../testing/plans.js';
import { planFaults, planWarnings } from './plan-checks.js';

const WHOLE = { cloudProfile: { name: 'aws' }, region: 'eu-west-1', provider: { type: 'aws' } };
const { region: _region, ...NO_REGION } = WHOLE;
const { cloudProfile: _profile, ...NO_PROFILE } = WHOLE;

it.each([
  ['is whole', WHOLE, [], []],
  ['leaves the region to the caller', NO_REGION, ['region'], []],
  ['leaves everything to the caller', {}, ['cloudProfile', 'region', 'provider'], []],
  ['leaves the profile to the caller, by its old field', NO_PROFILE, ['cloudProfileName'], []],
  ['lets nobody give a region', NO_REGION, ['purpose'], ['spec.region']],
  ['opens only a neighbour of the type', { ...WHOLE, provider: {} }, ['provider.workers'], ['spec.provider.type']],
])('a plan that %s is warned of what no caller can supply', (_name, spec, overridable, lacking) => {
  expect(planWarnings({ name: 'small', revision: 1, spec, overridable, policy: 'default' })).toEqual(
    lacking.map((path) => expect.stringContaining(`lacks ${path},`)),
  );
});

it.each([
  [{}, []],
  [WHOLE, []],
  [{ region: null }, []],
  [{ region: 1, provider: { type: '' } }, ['spec.region', 'spec.provider.type']],
  [{ cloudProfile: { name: ['aws'] } }, ['spec.cloudProfile.name']],
])('the partial spec %j is malformed at %j', (spec, paths) => {
  expect(malformedFaults(spec).map(({ path }) => path)).toEqual(paths);
});

const nodes = (fields: object) => ({ parameters: { n: { path: NODES, ...fields } } });

it.each<[string, object, string, RegExp]>([
  [
    'a misspelled overridable path',
    { overridable: ['kubernetes.verison'] },
    'overridable[0]',
    /did you mean version\?/,
  ],
  ['a path below a text', { overridable: ['region.name'] }, 'overridable[0]', /no field name/],
  ['a path that objects inherit', { overridable: ['constructor'] }, 'overridable[0]', /no field constructor/],
  ['a misspelled parameter path', nodes({ path: 'provider.workers[pool].maximun' }), 'parameters.n.path', /maximum\?/],
  ['a pool that it lacks', nodes({ path: 'provider.workers[big].maximum' }), 'parameters.n.path', /does not have/],
  ['no pool', nodes({ path: 'provider.workers.maximum' }), 'parameters.n.path', /must name one item/],
  ['an item of what is no list', nodes({ path: 'kubernetes[a].version' }), 'parameters.n.path', /not a list/],
  ['a parameter for an object', nodes({ path: 'kubernetes' }), 'parameters.n.path', /one value/],
  ["a parameter for a pool's name", nodes({ path: 'provider.workers[pool].name' }), 'parameters.n.path', /rename/],
  [
    'two parameters for a field',
    { parameters: { a: { path: NODES }, b: { path: NODES } } },
    'parameters.b.path',
    /parameter a/,
  ],
  ["another type than the field's", nodes({ type: 'string' }), 'parameters.n.type', /whole number/],
  ['bounds on a text', nodes({ path: 'region', maximum: 3 }), 'parameters.n', /only if it is a number/],
  ['crossed bounds', nodes({ minimum: 3, maximum: 2 }), 'parameters.n.minimum', /above the maximum/],
  ["only values below the pool's minimum", nodes({ maximum: 0 }), 'parameters.n', /allows no value/],
  ["a choice below the pool's minimum", nodes({ enum: [2, 0] }), 'parameters.n.enum[1]', /at least 1/],
  ['a version read as a number', nodes({ path: 'kubernetes.version', enum: [1.3] }), 'parameters.n.enum[0]', /text/],
  ['a default out of bounds', nodes({ minimum: 3 }), 'parameters.n', /its own default/],
  [
    'a default lifetime over the most',
    { lifetime: { defaultSeconds: 2, maxSeconds: 1 } },
    'lifetime.defaultSeconds',
    /above/,
  ],
  ['a lock on no parameter', { locked: ['parameters.n'] }, 'locked[0]', /no parameter/],
  ['a misspelled lock', { locked: ['spec.regoin'] }, 'locked[0]', /region\?/],
  [
    'a number as text',
    { spec: aSpec({}, [aPool({ maximum: '3' })]) },
    'spec.provider.workers[0].maximum',
    /whole number/,
  ],
  [
    'a pool with crossed sizes',
    { spec: aSpec({}, [aPool({ minimum: 3 })]) },
    'spec.provider.workers[0].minimum',
    /maximum/,
  ],
  [
    'a label that Gardener keeps',
    { labels: { 'shoot.gardener.cloud/status': 'x' } },
    'labels.shoot.gardener.cloud/status',
    /Gardener/,
  ],
])('a plan with %s is refused', (_name, fields, path, message) => {
  expect(planFaults(aPlan(fields), null)).toEqual([{ path, message: expect.stringMatching(message) }]);
});

it.each<[string, object]>([
  [
    "paths into every pool and a provider's own fields",
    { overridable: ['provider.workers.zones', 'provider.infrastructureConfig.a.b'] },
  ],
  [
    'a field of another Gardener that its spec has',
    { spec: aSpec({ future: { on: true } }), overridable: ['future.on'] },
  ],
  ['a parameter whose field it leaves out', nodes({ path: 'kubernetes.version' })],
  ['a default on both bounds', nodes({ minimum: 2, maximum: 2 })],
])('a plan with %s is taken', (_name, fields) => {
  expect(planFaults(aPlan(fields), null)).toEqual([]);
});

it('a misspelled path that an earlier release stored can be stored again, with a warning', () => {
  const plan = aPlan({ overridable: ['kubernetes.verison'] });
  expect([planFaults(plan, plan), planWarnings(plan)]).toEqual([[], [expect.stringContaining('kubernetes.verison')]]);
});

it.each<[object, RegExp]>([
  [{ spec: aSpec({ hibernaton: {} }) }, /spec.hibernaton.*hibernation\?/],
  [nodes({ minimum: 0 }), /cannot go below 1/],
  [{ lifetime: { maxSeconds: 60 } }, /protected cluster outlives/],
  [{ lifetime: { defaultSeconds: 60 }, locked: ['expiresAt'] }, /protected cluster outlives/],
])('a plan with %j is warned', (fields, warning) => {
  expect(planWarnings(aPlan(fields))).toEqual([expect.stringMatching(warning)]);
});
