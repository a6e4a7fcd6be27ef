import { parsePath } from '../spec/paths.js';
import { aPlan, aPool, aSpec, SIZE } from '../testing/plans.js';
import { choicesAt, enumFaults } from './choices.js';

const profile = {
  type: 'aws',
  kubernetes: { versions: [{ version: '1.34.2' }, { version: '1.33.1' }] },
  machineImages: [
    {
      name: 'linux',
      versions: [
        { version: '1.0.0', architectures: ['amd64'] },
        { version: '2.0.0', architectures: ['amd64', 'arm64'] },
      ],
    },
    { name: 'old', versions: [{ version: '0.1.0', expirationDate: '2020-01-01T00:00:00Z' }] },
  ],
  machineTypes: [
    { name: 'small', architecture: 'amd64' },
    { name: 'arm', architecture: 'arm64' },
    { name: 'plain' },
    { name: 'rare' },
  ],
  volumeTypes: [{ name: 'fast' }, { name: 'slow', usable: false }],
  regions: [
    { name: 'eu', zones: [{ name: 'eu-a', unavailableMachineTypes: ['rare'] }] },
    { name: 'us', zones: [{ name: 'us-a' }] },
  ],
};
const POOL = 'provider.workers[pool]';
const offer = (path, pool = {}, parameter = {}) => ({
  plan: aPlan({ spec: aSpec({}, [aPool(pool)]), parameters: { p: { path, ...parameter } } }),
  ...{ profile, now: '2030-01-01T00:00:00.000Z' },
});
const image = (version) => ({ machine: { type: 'small', image: { name: 'linux', version } } });

it.each([
  ['region', {}, ['eu', 'us']],
  ['region', { zones: ['eu-a'] }, ['eu']],
  [`${POOL}.zones`, {}, ['eu-a']],
  [`${POOL}.volume.type`, { volume: { size: '50Gi' } }, ['fast']],
  [`${POOL}.machine.image.name`, {}, ['linux']],
  [`${POOL}.machine.image.version`, image('1.0.0'), ['1.0.0', '2.0.0']],
  [SIZE, {}, ['small', 'arm', 'plain']],
  [SIZE, image('1.0.0'), ['small', 'plain']],
  [SIZE, image('2.0.0'), ['small', 'arm', 'plain']],
  [SIZE, image(undefined), ['small', 'arm', 'plain']],
  [`${POOL}.maximum`, {}, undefined],
])('offers for %s, in a pool with %j, the values %j', (path, pool, values) => {
  expect(
    choicesAt(offer(path, pool), parsePath(path))
      ?.map(({ value }) => value)
      .sort(),
  ).toEqual(values?.toSorted());
});

it('offers a short version that the plan names', () => {
  const choices = choicesAt(offer('kubernetes.version', {}, { enum: ['1.34', '1.34.2', 'v1', '1.x'] }), [
    'kubernetes',
    'version',
  ]);
  expect(choices.map(({ value }) => value).sort()).toEqual(['1.33.1', '1.34', '1.34.2']);
  expect(choices).toContainEqual({ value: '1.34', classification: 'supported' });
});

const machineFault = (type, cause) =>
  `spec.provider.workers[0].machine.type: "${type}" cannot work in this pool: ${cause}`;

it.each([
  [SIZE, {}, ['small', 'rare'], machineFault('rare', 'no zone of the region has it')],
  [SIZE, image('1.0.0'), ['small', 'arm'], machineFault('arm', "the pool's image is not built for arm64")],
  [`${POOL}.volume.type`, { volume: { size: '50Gi' } }, ['fast', 'other'], 'the cloud profile does not offer it'],
])('refuses a value of %s that cannot work, unless it was stored before', (path, pool, values, cause) => {
  const given = offer(path, pool, { enum: values });
  const faults = [{ path: 'parameters.p.enum[1]', message: `cannot work: ${cause}` }];
  expect(enumFaults(given, null)).toEqual(faults);
  expect(enumFaults(given, given.plan)).toEqual([]);
  expect(enumFaults(given, offer('region', pool, { enum: values }).plan)).toEqual(faults);
  expect(enumFaults(given, aPlan({ parameters: { other: { path, enum: values } } }))).toEqual(faults);
});
