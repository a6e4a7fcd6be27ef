import { at, shootOf } from '../testing/scenes.js';
import { anError, CODE, FAILING, gardener, GAVE_UP, NO_OPERATION, RETRY_RUNS, seen } from '../testing/situations.js';
import { isOfThisDeletion, provenErrors, standingErrors, trackErrors } from './listed-errors.js';

describe('an error of this deletion', () => {
  const failedSaying = (description) => [GAVE_UP, { status: { lastOperation: { description } } }];

  it.each([
    ['is stamped after the retry cycle began', FAILING, { lastUpdateTime: at(2) }, true],
    ['is not stamped in the second that the cycle began', FAILING, { lastUpdateTime: '2030-01-01T00:00:01Z' }, false],
    ['is not left from creation', FAILING, { lastUpdateTime: at(-60) }, false],
    ['is not from a reconcile that outlived the DELETE', [FAILING, RETRY_RUNS], {}, false],
    ['counts while the next attempt of its cycle runs', [FAILING, gardener('Delete', 'Processing')], {}, true],
    ...[
      'Error reconciling Worker',
      'Error restoring Network',
      'Error migrating Extension resource',
      'Error checking infrastructure config',
      'Unable to restore Extension resource',
      'Could not apply secret for generated cloud config',
      'Could not update status',
      'Could not update units and secret ref.',
    ].map((what) => [
      `is not a timeout's repeat of "${what}"`,
      FAILING,
      { description: `task failed: Failed to delete Kind shoot--a--b/b: ${what}: no` },
      false,
    ]),
    [
      'may quote such words further on',
      FAILING,
      { description: 'Failed to delete Worker a/b: Error deleting Worker: Error reconciling x' },
      true,
    ],
    [
      'may come from what the deletion itself reconciles',
      FAILING,
      { description: 'error during reconciliation: Error reconciling ControlPlane: no' },
      true,
    ],
    ['has a time', FAILING, { lastUpdateTime: undefined }, false],
    ['needs a Shoot that is being deleted', [FAILING, { metadata: { deletionTimestamp: undefined } }], {}, false],
    ['needs the operation Delete', [FAILING, gardener('Reconcile', 'Error')], {}, false],
    ['needs an operation', [FAILING, NO_OPERATION], {}, false],
    ['needs a status', [FAILING, { status: undefined }], {}, false],
    ['needs the current generation', [FAILING, { metadata: { generation: 3 } }], {}, false],
    ['is quoted by a flow that failed for good', GAVE_UP, {}, true],
    ['may then be as old as the DELETE', GAVE_UP, { lastUpdateTime: at(0) }, true],
    ['may then not be older', GAVE_UP, { lastUpdateTime: at(-1) }, false],
    ['is not carried over by a failure before the flow', failedSaying('shoot has still Bastions'), {}, false],
    ['is not quoted by an operation with no description', failedSaying(undefined), {}, false],
    ['is not quoted by having no text', GAVE_UP, { description: '' }, false],
    ['is not proven by a quote while Gardener goes on', [GAVE_UP, gardener('Delete', 'Error')], {}, false],
  ])('%s', (_name, given, error, expected) => {
    expect(isOfThisDeletion(shootOf(given), anError(error))).toBe(expected);
  });
});

describe("an error's clock", () => {
  const UNAUTHORIZED = 'ERR_INFRA_UNAUTHORIZED';

  it.each([
    ['starts when it is first seen', [], [anError()], [seen(100)]],
    ['runs on when Gardener restamps it', [seen(60)], [anError({ lastUpdateTime: at(99) })], [seen(60)]],
    ['runs on through a retry, which makes it look old', [seen(60)], [anError({ lastUpdateTime: at(0) })], [seen(60)]],
    ['stops when it leaves lastErrors', [seen(60)], undefined, []],
    ['starts anew for another task', [seen(60)], [anError({ taskID: 'other' })], [seen(100, CODE, 'other')]],
    ['starts anew for another code', [seen(60)], [anError({ codes: [UNAUTHORIZED] })], [seen(100, UNAUTHORIZED)]],
    [
      'is kept for each code',
      [seen(60)],
      [anError({ codes: [CODE, UNAUTHORIZED] })],
      [seen(60), seen(100, UNAUTHORIZED)],
    ],
    ...[
      'ERR_INFRA_QUOTA_EXCEEDED',
      'ERR_INFRA_RATE_LIMITS_EXCEEDED',
      'ERR_INFRA_RESOURCES_DEPLETED',
      'ERR_RETRYABLE_INFRA_DEPENDENCIES',
      'ERR_RETRYABLE_CONFIGURATION_PROBLEM',
      'ERR_OF_A_LATER_GARDENER',
    ].map((code) => [
      `starts anew, as one that may pass, beside ${code}`,
      [seen(60)],
      [anError({ codes: [CODE, code] })],
      [{ ...seen(100), mayPass: true }],
    ]),
    [
      'runs on beside ERR_PROBLEMATIC_WEBHOOK',
      [seen(60)],
      [anError({ codes: [CODE, 'ERR_PROBLEMATIC_WEBHOOK'] })],
      [seen(60)],
    ],
    [
      'stops for an error that a timeout only repeats',
      [seen(60)],
      [anError({ description: 'Failed to delete Worker a/b: Error reconciling Worker' })],
      [],
    ],
    ['runs for an error with no task', [], [anError({ taskID: undefined })], [seen(100, CODE, '')]],
    ['does not start for an old error', [], [anError({ lastUpdateTime: at(-5) })], []],
    ['does not start for an unlisted code', [], [anError({ codes: ['ERR_INFRA_QUOTA_EXCEEDED'] })], []],
    ['does not start for a code in the text', [], [anError({ codes: undefined, description: CODE })], []],
  ])('%s', (_name, before, lastErrors, expected) => {
    expect(trackErrors(before, shootOf(FAILING, { status: { lastErrors } }), at(100))).toEqual(expected);
  });

  it('puts the longest-standing error that the policy accepts first', () => {
    const errors = [seen(80), seen(10, UNAUTHORIZED), seen(20, CODE, 'other')];
    expect(standingErrors(errors, [CODE])).toEqual([seen(20, CODE, 'other'), seen(80)]);
  });

  it('puts those that may pass last', () => {
    const passing = { ...seen(10, CODE, 'other'), mayPass: true };
    expect(standingErrors([passing, seen(80)], [CODE])).toEqual([seen(80), passing]);
  });

  it('proves only what the Shoot shows now', () => {
    expect(provenErrors([seen(20, CODE, 'other'), seen(80)], [CODE], shootOf(FAILING))).toEqual([seen(80)]);
    expect(provenErrors([seen(80)], [CODE], shootOf(FAILING, RETRY_RUNS))).toEqual([]);
  });
});
