import { at, saying, scene, stage } from '../testing/scenes.js';
import {
  anError,
  ASLEEP,
  CODE,
  DELETED,
  DELETING,
  DOOMED,
  FAILING,
  gardener,
  GARDENER_DONE,
  HELD,
  NO_OPERATION,
  paused,
  PENDING,
  READY,
  RELEASED,
  RETAINED,
  RETIRING,
  failure,
} from '../testing/situations.js';
import { allowedActions } from './allowed-actions.js';
import { diagnose } from './diagnosis.js';

function diagnosisOf(...changes) {
  const given = scene(...changes);
  const forceCase = { ...stage(given), ...(given.recorded === null && { shoot: null }) };
  return diagnose(forceCase, given.stuckInside ?? false, allowedActions(forceCase));
}
const CLEANERS = { policy: { unblock: ['pods'] } };
const attention = (reason) => ({ cluster: { attention: { reason, summary: 'Do this.', actions: [] } } });

describe('the summary', () => {
  it.each([
    ['a deleted cluster', DELETED, 'The cluster is deleted.'],
    ['a released one', RELEASED, 'The cluster is no longer managed.'],
    ['a pending one', PENDING, 'The cluster is pending, and has no Shoot yet.'],
    ['a retiring one', RETIRING, `The cluster is retiring, and kept until ${at(86_400)}. It is not hibernated yet.`],
    ['a retained one', RETAINED, `The cluster is retained, and kept until ${at(86_400)}.`],
    [
      'one whose DELETE is unsent',
      [DOOMED, attention('on_hold')],
      `Deletion was requested at ${at(0)}, but the garden has not accepted it yet. Do this.`,
    ],
    [
      'one with no status',
      [DELETING, { status: undefined }],
      'The cluster is deleting, and Gardener has not started on it.',
    ],
    ['one at rest', READY, "The cluster is ready. Gardener's Reconcile is Succeeded at 100%."],
    ['one that waits for a seed', [READY, gardener('', 'Pending', 0)], saying("Gardener's operation is Pending at 0%")],
    [
      'a deletion',
      DELETING,
      `The cluster is deleting. Gardener's Delete is Processing at 40%, and has got no further since ${at(0)}. Stage: At work.`,
    ],
    ['the deletion of a hibernated one', [DELETING, ASLEEP], saying('It was hibernated, so it has no nodes.')],
  ])('describes %s', (_name, given, summary) => {
    expect(diagnosisOf(given).summary).toEqual(summary);
  });
});

describe('the blockers', () => {
  const STAGE = { type: 'stage', message: 'At work.', since: at(0) };
  const GARDENERS = { type: 'finalizer', finalizers: ['gardener'], message: saying('until Gardener has finished') };
  const foreign = (name) => ({
    type: 'finalizer',
    finalizers: [name],
    message: saying(name, 'the controller that owns it'),
  });

  it.each([
    ['are none at rest', [READY, ASLEEP, paused('all')], []],
    ['are none once it is over', [DELETED, HELD], []],
    ["are the stage and Gardener's finalizer, never ours", DELETING, [STAGE, GARDENERS]],
    ['name foreign finalizers', [GARDENER_DONE, NO_OPERATION], [foreign('backup'), foreign('dns')]],
    ['name refusals', [PENDING, failure('create')], [{ type: 'refusal', message: 'No.' }]],
    [
      'name brakes',
      [DOOMED, HELD, paused('force')],
      [
        { type: 'hold', message: saying('A hold') },
        { type: 'pause', message: saying('force', 'an incident') },
      ],
    ],
    [
      'name hibernation',
      [DOOMED, ASLEEP],
      [{ type: 'hibernation', message: saying('starts no nodes', 'may be down') }],
    ],
    [
      'say of each error whether it is of this deletion',
      [FAILING, { status: { lastErrors: [anError(), { description: 'old', lastUpdateTime: at(-5) }] } }],
      [
        STAGE,
        { type: 'error', message: 'subnet in use', codes: [CODE], since: at(60), ofThisDeletion: true },
        { type: 'error', message: 'old', codes: [], ofThisDeletion: false },
        GARDENERS,
      ],
    ],
    [
      'name the errors of a running cluster',
      [READY, { status: { lastErrors: [anError()] } }],
      [{ type: 'error', message: 'subnet in use', codes: [CODE], ofThisDeletion: false }],
    ],
  ])('%s', (_name, given, blockers) => {
    expect(diagnosisOf(given).blockers).toEqual(blockers);
  });
});

describe('the actions worth taking, the mildest first', () => {
  const CLEANUP_FAILS = { status: { lastErrors: [anError({ codes: ['ERR_CLEANUP_CLUSTER_RESOURCES'] })] } };

  it.each([
    ['a running cluster', READY, []],
    ['a pending cluster', PENDING, []],
    ['a healthy deletion', [DELETING, CLEANERS], []],
    ['a retained cluster', RETAINED, ['restore', 'purge']],
    ['a refused DELETE', [DOOMED, failure('delete')], ['retry', 'restore']],
    ['a listed error', [FAILING, CLEANERS], ['retry', 'force']],
    ['a force that is coming', [FAILING, { deletion: { nextStep: { action: 'force' } } }], ['retry', 'hold', 'force']],
    ['a hold', [FAILING, HELD, { deletion: { nextStep: { action: 'force' } } }], ['resume']],
    [
      'a pause',
      [FAILING, paused('force'), { deletion: { nextStep: { action: 'retry' } } }],
      ['lift_pause', 'retry', 'force'],
    ],
    [
      'a pause of deletions before the DELETE',
      [DOOMED, paused('deletions'), attention('paused')],
      ['lift_pause', 'restore'],
    ],
    ['a failing cleanup', [DELETING, CLEANERS, CLEANUP_FAILS], ['retry', 'unblock']],
    ['something stuck inside', [DELETING, CLEANERS, { stuckInside: true }], ['unblock']],
    ['a hang', [DELETING, CLEANERS, attention('no_listed_error')], ['retry', 'unblock']],
    ['an overdue deletion', [DELETING, CLEANERS, attention('overdue')], ['retry']],
    ['foreign finalizers', GARDENER_DONE, ['remove_finalizer', 'remove_finalizer']],
  ])('for %s', (_name, given, expected) => {
    const { actions, force } = diagnosisOf(given);
    expect(actions).toEqual(
      expected.map((action) => expect.objectContaining({ action, detail: expect.stringMatching(/\w.*\.$/) })),
    );
    expect(force.allowed).toBe(expected.includes('force'));
    expect(force.checks).toContainEqual(expect.objectContaining({ name: 'listed_error' }));
  });
});

it('says which checks bind an admin', () => {
  const binding = diagnosisOf(DOOMED).force.checks.filter(({ bindsAdmin }) => bindsAdmin);
  expect(binding.map(({ name }) => name)).toEqual([
    'being_deleted',
    'not_yet_forced',
    'listed_error',
    'mode_allows',
    'no_hold',
  ]);
});

describe('whether an error is called one of this deletion', () => {
  const error = (changes) => ({ status: { lastErrors: [anError(changes)] } });
  const UNOBSERVED = { metadata: { generation: 3 } };
  it.each([
    ['yes, while Gardener ignores a retry', [FAILING, UNOBSERVED], true],
    [
      'yes, for the undated error of a failed start',
      [DELETING, error({ taskID: 'initializeOperation', lastUpdateTime: undefined })],
      true,
    ],
    ['unclear, for any other that is undated', [DELETING, error({ lastUpdateTime: undefined })], undefined],
    ['unclear, for an untracked one during a retry', [DELETING, UNOBSERVED, error({})], undefined],
    [
      'no, if a timeout only repeats it',
      [FAILING, error({ description: 'Failed to delete Worker a/b: Error reconciling Worker: no' })],
      false,
    ],
    ['no, if it is from the second of the DELETE', [DELETING, error({ lastUpdateTime: at(0) })], false],
    ['no, before Gardener has started on the deletion', [FAILING, gardener('Create', 'Failed')], false],
  ])('%s', (_name, given, expected) => {
    expect(diagnosisOf(given).blockers.find(({ type }) => type === 'error').ofThisDeletion).toBe(expected);
  });
});
