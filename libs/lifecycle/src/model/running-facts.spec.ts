import { poolsOf, rotationsOf, summarizePools, timeOf } from './running-facts.js';

const image = { name: 'linux', version: '1.0' };
const full = {
  name: 'a',
  minimum: 0,
  maximum: 2,
  machine: { type: 'small', image },
  kubernetes: { version: '1.33.1' },
};
const shoot = {
  spec: { kubernetes: { version: '1.34.2' }, provider: { workers: [full, { minimum: '1', maximum: '2' }] } },
};

it("reads pools, which run the control plane's version unless they name their own", () => {
  expect(poolsOf(shoot)).toEqual([
    { name: 'a', minimum: 0, maximum: 2, machineType: 'small', image, kubernetesVersion: '1.33.1' },
    { name: '', minimum: null, maximum: null, machineType: null, image: null, kubernetesVersion: '1.34.2' },
  ]);
  expect(poolsOf({ spec: { provider: { workers: summarizePools(shoot) } } })).toEqual(poolsOf(shoot));
});

it.each([5, 'May 2030-01-01', '2030-99-99', '1-2'])('takes %j for no time', (value) => {
  expect(timeOf(value)).toBeNull();
});

it('reads the rotations of credentials', () => {
  const ca = {
    phase: 'Prepared',
    lastInitiationTime: '2030-01-02T00:00:00Z',
    lastCompletionTime: '2029-01-02T00:00:00Z',
  };
  expect(rotationsOf({ status: { credentials: { rotation: { ca } } } })).toEqual({
    ca: {
      phase: 'Prepared',
      lastInitiationTime: '2030-01-02T00:00:00.000Z',
      lastCompletionTime: '2029-01-02T00:00:00.000Z',
    },
  });
  expect([rotationsOf({}), rotationsOf({ status: {} })]).toEqual([{}, {}]);
});
