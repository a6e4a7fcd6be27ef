import { at, saying } from '../testing/scenes.js';
import { profileFaults, profileRefOf } from './profile.js';

const versions = [
  { version: '1.35.0', lifecycle: [{ classification: 'preview', startTime: at(1) }] },
  { version: '1.34.1', lifecycle: [{ classification: 'supported' }, { classification: 'expired', startTime: at(1) }] },
  { version: '1.33.2', expirationDate: at(1) },
  { version: '1.33.1', classification: 'unavailable', expirationDate: 'soon' },
  { version: '1.32.0', expirationDate: at(0) },
  { version: '1.31.0', lifecycle: [{ classification: 'supported' }, { classification: 'expired', startTime: at(0) }] },
];
const profile = {
  type: 'aws',
  regions: [
    { name: 'us' },
    { name: 'eu', zones: [{ name: 'eu-a' }, { name: 'eu-b', unavailableMachineTypes: ['large'] }] },
    {},
  ],
  kubernetes: { versions },
  machineTypes: [{ name: 'small' }, { name: 'large', usable: true }, { name: 'retired', usable: false }],
  machineImages: [
    { name: 'suse', versions: [{ version: 'edge' }, { version: '15.1.0-rc1' }] },
    { name: 'linux', versions: [{ version: '2.0.0' }, { version: '1.0.0', expirationDate: at(0) }] },
  ],
};
const version = (version) => ({ kubernetes: { version } });
const pool = (fields) => ({ region: 'eu', provider: { workers: [{ name: 'first' }, { name: 'a', ...fields }] } });
const image = (name, version) => pool({ machine: { image: { name, version } } });
const faultsOf = (spec, live?, offers = profile) =>
  profileFaults(spec, offers, at(0), live).map(({ path, message }) => `${path}: ${message}`);
const USABLE = '1.34.1, 1.33.2';

describe('a cloud profile', () => {
  it.each([
    ['what is left out', {}, undefined],
    ['a full version', version('1.33.2'), undefined],
    ['a short version', version('1.34'), undefined],
    [
      'a whole pool',
      pool({
        zones: ['eu-a'],
        machine: { type: 'large', image: { name: 'linux', version: '2.0' } },
        ...version('1.33'),
      }),
      undefined,
    ],
    ['an image version that is a word', image('suse', 'edge'), undefined],
    ['an expired version as the target of an upgrade', version('1.32.0'), version('1.31.0')],
    ['an expired image in a pool that exists', image('linux', '1.0.0'), pool({})],
    [
      'what the Shoot has, though it is no longer offered',
      pool({ machine: { type: 'retired' } }),
      pool({ machine: { type: 'retired' } }),
    ],
    ['a pool with no name, which Gardener refuses itself', pool({ name: undefined, zones: ['nowhere'] }), undefined],
  ])('accepts %s', (_name, spec, live) => {
    expect(faultsOf(spec, live)).toEqual([]);
  });

  it.each([
    ['another provider', { provider: { type: 'gcp' } }, 'provider.type: "gcp"', 'aws'],
    [
      'a region, and does not blame its zones',
      { ...pool({ zones: ['a'] }), region: 'mars' },
      'region: "mars"',
      'us, eu',
    ],
    ['an expired version', version('1.32'), 'kubernetes.version: "1.32"', USABLE],
    ['a version that is not available yet', version('1.35.0'), 'kubernetes.version: "1.35.0"', USABLE],
    ['a version that is no number', version('latest'), 'kubernetes.version: "latest"', USABLE],
    ["a pool's version", pool(version('1.33.1')), 'provider.workers[1].kubernetes.version: "1.33.1"', USABLE],
    ['zones', pool({ zones: ['x', 'eu-a', 'y'] }), 'provider.workers[1].zones: "x", "y"', 'eu-a, eu-b'],
    [
      'zones where there are none',
      { ...pool({ zones: ['x'] }), region: 'us' },
      'provider.workers[1].zones: "x"',
      'none',
    ],
    [
      'an unusable machine',
      pool({ machine: { type: 'retired' } }),
      'provider.workers[1].machine.type: "retired"',
      'small, large',
    ],
    [
      'a machine that a zone lacks',
      pool({ zones: ['eu-a', 'eu-b'], machine: { type: 'large' } }),
      'provider.workers[1].machine.type: "large"',
      'small',
    ],
    [
      'an image, and does not blame its version',
      image('dos', '6'),
      'provider.workers[1].machine.image.name: "dos"',
      'suse, linux',
    ],
    ['an expired image', image('linux', '1.0.0'), 'provider.workers[1].machine.image.version: "1.0.0"', '2.0.0'],
    [
      'a release where there is only its candidate',
      image('suse', '15.1.0'),
      'provider.workers[1].machine.image.version: "15.1.0"',
      'edge, 15.1.0-rc1',
    ],
    [
      'a short version that nothing matches',
      image('suse', '16'),
      'provider.workers[1].machine.image.version: "16"',
      'edge, 15.1.0-rc1',
    ],
  ])('refuses %s, with the choices', (_name, spec, refused, choices) => {
    expect(faultsOf(spec)).toEqual([`spec.${refused} is not offered by the cloud profile; choose from: ${choices}`]);
  });

  it('refuses an unavailable version as the target of an upgrade', () => {
    expect(faultsOf(version('1.35'), version('1.34.1'))).toEqual([saying(`${USABLE}, 1.32.0, 1.31.0`)]);
  });

  it.each([
    [40, /r38, r39$/],
    [43, /r38, r39 and 3 more$/],
  ])('lists at most 40 of %d choices', (length, ending) => {
    const regions = Array.from({ length }, (_, i) => ({ name: `r${i}` }));
    expect(faultsOf({ region: 'mars' }, undefined, { regions })[0]).toMatch(ending);
  });
});

it.each([
  [{ cloudProfile: { name: 'a' } }, { name: 'a', kind: 'CloudProfile' }],
  [{ cloudProfile: { name: 'a', kind: 'NamespacedCloudProfile' } }, { name: 'a', kind: 'NamespacedCloudProfile' }],
  [{ cloudProfileName: 'a' }, { name: 'a', kind: 'CloudProfile' }],
  [{ cloudProfileName: '' }, null],
  [{}, null],
])('the profile of %j is %j', (spec, ref) => {
  expect(profileRefOf(spec)).toEqual(ref);
});
