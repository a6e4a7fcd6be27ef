import { malformedFaults } from '../spec/rules.js';
import { planWarnings } from './plan-checks.js';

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
