import { at } from '../testing/scenes.js';
import { runningVersionsOf, versionExpiryOf } from './version-expiry.js';

const profile = {
  kubernetes: { versions: [{ version: '1.34.0' }, { version: '1.33.0', expirationDate: at(20) }] },
  machineImages: [
    { name: 'alpha', versions: [{ version: '2.0' }, { version: '1.0', expirationDate: at(10) }] },
    { name: 'beta', versions: [{ version: '2.0', lifecycle: [{ classification: 'expired', startTime: at(30) }] }] },
  ],
};

it.each([
  ['is null if nothing that runs expires', '1.34.0', 'alpha', '2.0', null],
  ['is that of Kubernetes', '1.33.0', 'alpha', '2.0', at(20)],
  ["is that of a pool's machine image", '1.34.0', 'beta', '2.0', at(30)],
  ['is that of the image if that comes first', '1.33.0', 'alpha', '1.0', at(10)],
  ['is that of Kubernetes if that comes first', '1.33.0', 'beta', '2.0', at(20)],
])('the expiry of versions %s', (_name, kubernetes, name, version, expected) => {
  const workers = [{ name: 'pool', machine: { image: { name, version } } }];
  const spec = { cloudProfileName: 'aws', kubernetes: { version: kubernetes }, provider: { workers } };
  expect(versionExpiryOf(runningVersionsOf({ spec }), profile)).toBe(expected);
});
