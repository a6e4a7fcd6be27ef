import { saying } from '../testing/scenes.js';
import { overrideFaults } from './plan.js';
import { nameFaults, requiredFaults, updateFaults, valueFaults } from './rules.js';
import { parseVersion, standsFor } from './versions.js';

const lines = (faults) => faults.map(({ path, message }) => `${path} ${message}`);
const version = (version) => ({ kubernetes: { version } });
const pools = (...workers) => ({ provider: { workers } });
const nested = (path, value) => path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);

it("allows 21 characters for the project's name and the Shoot's", () => {
  expect(nameFaults('x'.repeat(18), 'dev')).toEqual([]);
  expect(lines(nameFaults('x'.repeat(19), 'dev'))).toEqual([saying('name may have at most 18', '21', '(dev)')]);
});

it.each([
  ['nothing', { cloudProfile: { name: 'aws' }, region: 'eu', provider: { type: 'aws' } }, []],
  ['nothing with the older field', { cloudProfileName: 'aws', region: 'eu', provider: { type: 'aws' } }, []],
  [
    'what is absent, empty or no text',
    { region: '', provider: { type: 5 } },
    ['cloudProfile.name', 'region', 'provider.type'],
  ],
])('a spec lacks %s', (_name, spec, fields) => {
  expect(lines(requiredFaults(spec))).toEqual(fields.map((field) => `spec.${field} is required, as text`));
});

describe('an update', () => {
  it.each([
    ...['region', 'provider.type', 'networking.type', 'networking.pods', 'networking.services', 'schedulerName'],
    ...['seedName', 'dns.domain', 'controlPlane.highAvailability.failureTolerance.type'],
  ])('may not change %s', (field) => {
    expect(lines(updateFaults(nested(field, 'a'), {}, nested(field, 'b')))).toEqual([
      `spec.${field} is immutable: it must stay "a"`,
    ]);
  });

  // The live Shoot, what was asked for, and what is asked for now.
  it.each([
    ['may set an immutable field for the first time', {}, {}, { region: 'eu' }, null],
    ['may state what Gardener chose', { seedName: 'a' }, {}, { seedName: 'a' }, null],
    ['is not blamed for a migration', { seedName: 'b' }, { seedName: 'a' }, { seedName: 'a' }, null],
    ['may not add the first pool', {}, {}, pools({}), 'spec.provider.workers cannot change between'],
    ['may not remove the last', pools({}), pools({}), pools(), 'spec.provider.workers cannot change between'],
    ['may name pools that the Shoot has', pools({}), {}, pools({}), null],
    ['is not blamed for pools that it leaves alone', pools({}), {}, {}, null],
    ['may go up a patch', version('1.33.2'), {}, version('1.33.3'), null],
    ['may go up a minor', version('1.33.2'), {}, version('1.34.9'), null],
    ['may name the minor that runs', version('1.33.2'), {}, version('1.33'), null],
    ['may drop the version', version('1.33.2'), version('1.33'), {}, null],
    ['may set it while the Shoot has none', {}, {}, version('1.33'), null],
    ['is not blamed for maintenance', version('1.34.0'), version('1.33.2'), version('1.33.2'), null],
    [
      'may not go down a patch',
      version('1.33.2'),
      {},
      version('1.33.1'),
      'spec.kubernetes.version cannot go down: the cluster runs 1.33.2',
    ],
    [
      'may not take a pool below its own version',
      pools({ name: 'a', ...version('1.33.5') }),
      pools({ name: 'a', ...version('1.33') }),
      pools({ name: 'a', ...version('1.33.2') }),
      'spec.provider.workers[0].kubernetes.version cannot go down: the pool runs 1.33.5',
    ],
    [
      "may not take a pool below the control plane's version that it runs",
      { ...version('1.33.5'), ...pools({ name: 'a' }) },
      pools({ name: 'a' }),
      pools({ name: 'a', ...version('1.32') }, { name: 'new', ...version('1.32') }),
      'spec.provider.workers[0].kubernetes.version cannot go down: the pool runs 1.33.5',
    ],
    [
      'may let a pool skip a minor',
      pools({ name: 'a', ...version('1.32.1') }),
      pools({ name: 'a' }),
      pools({ name: 'a', ...version('1.34') }),
      null,
    ],
    [
      'may not skip a minor',
      version('1.33.2'),
      {},
      version('1.35'),
      'cannot skip a minor version: the cluster runs 1.33.2, so go to 1.34 first',
    ],
  ])('%s', (_name, live, before, after, fault) => {
    expect(lines(updateFaults(live, before, after))).toEqual(fault ? [saying(fault)] : []);
  });
});

it.each([
  ['v10.33.12-rc1', '10.33.12'],
  ['1.33+build', '1.33.0'],
  ['22.04', '22.4.0'],
  ['1.2.3.4', null],
  ['x1.33', null],
  [1.33, null],
])('reads the version %j as %j', (text, version) => {
  expect(parseVersion(text)?.version ?? null).toEqual(version);
});

it.each([
  ['1.33', '1.33.2', true],
  ['1', '1.33.2', true],
  ['22.04', '22.04.1', true],
  ['1592.1', '1592.1.0-gl', true],
  ['1.3', '1.33.2', false],
  ['1.33.1', '1.33.2', false],
  ['1.33.2', '1.33.2-rc1', false],
])('%s stands for %s: %s', (wanted, actual, expected) => {
  expect(standsFor(wanted, actual)).toBe(expected);
});

it.each([
  ['a version with a v', version('v1.34'), 'spec.kubernetes.version must be a version such as'],
  ['a word for a version', version('latest'), 'spec.kubernetes.version must be a version such as'],
  [
    "a pool's bad version",
    pools({ name: 'a', ...version('1.34.') }),
    'spec.provider.workers[0].kubernetes.version must be',
  ],
  [
    'a minimum over the maximum',
    pools({ name: 'a' }, { name: 'b', minimum: 3, maximum: 2 }),
    'spec.provider.workers[1].minimum must not be above',
  ],
])('refuses %s by its field, unless it was there before', (_name, spec, fault) => {
  expect(lines(valueFaults(spec))).toEqual([saying(fault)]);
  expect(valueFaults({ ...spec, purpose: 'testing' }, spec)).toEqual([]);
});

it.each(['', '1', '1.34', '1.34.3', '1.35.0-rc.1'])('takes the version %j, and a pool of a fixed size', (text) => {
  expect(valueFaults({ ...version(text), ...pools({ name: 'a', minimum: 2, maximum: 2 }) })).toEqual([]);
});

describe('a plan', () => {
  const before = { region: 'eu', ...pools({ name: 'a', minimum: 1, maximum: 2 }) };

  it.each([
    ['lets a caller restate anything', [], before, []],
    ['lets a caller set a field', ['purpose', 'region'], { ...before, region: 'us' }, []],
    ['lets a caller set all below a field', ['provider.workers'], { ...before, ...pools({ name: 'b' }) }, []],
    [
      'can open one field of every pool',
      ['provider.workers.maximum'],
      { ...before, ...pools({ name: 'a', minimum: 0, maximum: 5 }) },
      ['spec.provider.workers[a].minimum is fixed by the plan small, which lets you set: provider.workers.maximum'],
    ],
    [
      'refuses a removal',
      ['a', 'b'],
      { provider: before.provider },
      ['spec.region is fixed by the plan small, which lets you set: a, b'],
    ],
    [
      'refuses a field that it does not have',
      [],
      { ...before, seedName: 'a' },
      ['spec.seedName is fixed by the plan small, which lets you set: nothing'],
    ],
  ])('%s', (_name, overridable, after, faults) => {
    expect(lines(overrideFaults({ name: 'small', overridable }, before, after))).toEqual(faults);
  });
});
