import { aPolicy } from '../testing/builders.js';
import { scene, shootOf } from '../testing/scenes.js';
import {
  anError,
  ASLEEP,
  CODE,
  DELETING,
  FAILING,
  FORCE,
  FORCED,
  gardener,
  GAVE_UP,
  OURS,
  READY,
} from '../testing/situations.js';
import { complaintOf, watchedFields, evidenceOf, factsOf, summarize } from './observation.js';
import { budgetLimit } from './policy.js';
import { isTrueish } from './shoot.js';

const conditions = (...statuses) => ({
  status: { conditions: statuses.map((status) => ({ type: 'Healthy', status })) },
});
const addresses = (...names) => ({
  status: { advertisedAddresses: names.map((name) => ({ name, url: `https://${name}` })) },
});
const FULL = scene(GAVE_UP, ASLEEP, conditions('True'), addresses('internal', 'external'), {
  spec: { provider: { type: 'aws' }, region: 'eu', credentialsBindingName: 'main', kubernetes: { version: '1.33.2' } },
  status: { technicalID: 'shoot--dev--web' },
});

describe('the facts of a Shoot', () => {
  it.each([
    [
      'are read from spec and status',
      FULL,
      {
        provider: 'aws',
        region: 'eu',
        credentialsBinding: 'main',
        kubernetesVersion: '1.33.2',
        technicalId: 'shoot--dev--web',
        apiServerUrl: 'https://external',
        healthy: true,
      },
    ],
    [
      'are null while unknown',
      { status: undefined, spec: { region: 5 } },
      { provider: null, region: null, technicalId: null, apiServerUrl: null, healthy: null },
    ],
    ['take the older kind of binding', { spec: { secretBindingName: 'old' } }, { credentialsBinding: 'old' }],
    ['take any address if none is external', addresses('internal'), { apiServerUrl: 'https://internal' }],
    ['count a check in progress as healthy', conditions('True', 'Progressing'), { healthy: true }],
    ['count one failed check as unhealthy', conditions('True', 'False'), { healthy: false }],
  ])('%s, and survive in its summary', (_name, changes, facts) => {
    const shoot = shootOf(READY, changes);
    expect(factsOf(shoot)).toMatchObject(facts);
    expect(factsOf(summarize(shoot))).toEqual(factsOf(shoot));
  });
});

it("keeps no annotation in a summary but Gardener's force", () => {
  expect(summarize(shootOf(DELETING)).metadata.annotations).toStrictEqual({});
  expect(summarize(shootOf(FORCED)).metadata.annotations).toEqual({ [FORCE]: 'true' });
});

describe('a watch event', () => {
  const reconciling = (progress) => gardener('Reconcile', 'Processing', progress);
  it.each([
    ['needs no pass for a new version alone', {}, { metadata: { resourceVersion: '11' } }, false],
    ['needs none for a small step of a reconcile', reconciling(25), reconciling(49), false],
    ['needs one for each quarter', reconciling(49), reconciling(50), true],
    ['needs one when a reconcile fails', reconciling(30), gardener('Reconcile', 'Error', 30), true],
    [
      'needs one for any step of a deletion',
      gardener('Delete', 'Processing', 30),
      gardener('Delete', 'Processing', 31),
      true,
    ],
    ['needs one for a finalizer', {}, { metadata: { finalizers: [] } }, true],
    ['needs one for an error', {}, { status: { lastErrors: [anError()] } }, true],
    ['needs one for the first status', { status: undefined }, {}, true],
  ])('%s', (_name, before, after, matters) => {
    const [first, second] = [before, after].map((changes) => JSON.stringify(watchedFields(shootOf(READY, changes))));
    expect(first !== second).toBe(matters);
  });
});

it('keeps as evidence what Gardener reported', () => {
  const identity = { uid: 'u1', resourceVersion: '10', generation: 2 };
  expect(evidenceOf(shootOf(FAILING))).toEqual({
    ...identity,
    finalizers: ['gardener', OURS],
    codes: [CODE],
    lastOperation: FAILING.status.lastOperation,
    lastErrors: [anError()],
  });
  const bare = shootOf(FAILING, { status: undefined, metadata: { finalizers: undefined } });
  expect(evidenceOf(bare)).toEqual({ ...identity, finalizers: [], codes: [], lastOperation: null, lastErrors: [] });
  expect(complaintOf(bare)).toBe('Gardener has not started on it');
});

it('reads a flag as Go does', () => {
  const yes = ['true', 'True', 'TRUE', 't', 'T', '1'];
  expect([...yes, 'tRUE', 'yes', 'false', '', undefined].filter(isTrueish)).toEqual(yes);
});

it('finds the limit of each budget', () => {
  expect([budgetLimit(aPolicy(), 'forces'), budgetLimit(aPolicy(), 'deletions')]).toEqual([10, 100]);
});
