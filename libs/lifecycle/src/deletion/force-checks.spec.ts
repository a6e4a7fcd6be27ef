import { at, scene, stage } from '../testing/scenes.js';
import {
  anError,
  aRetry,
  CODE,
  FAILING,
  FORCE,
  GAVE_UP,
  HELD,
  paused,
  RETRY_RUNS,
  seen,
} from '../testing/situations.js';
import { adminForceObstacle, failedChecks, forceChecks } from './force-checks.js';

const checksOf = (...changes) => {
  const given = scene(FAILING, { now: 7200 }, ...changes);
  return forceChecks({ ...stage(given), ...(given.recorded === null && { shoot: null }) });
};
const mode = (mode, adopted = 'manual') => ({ policy: { force: { mode, adopted } } });
const errors = (...lastErrors) => ({ status: { lastErrors } });
const retried = (sentAt) => [GAVE_UP, { now: 7200, deletion: { lastRetry: aRetry('last', sentAt) } }];
const ADOPTED = { cluster: { origin: 'adopted' } };
const MAY_PASS = [
  errors(anError({ codes: [CODE, 'ERR_INFRA_QUOTA_EXCEEDED'] })),
  { deletion: { errorsSeen: [{ ...seen(60), mayPass: true }] } },
];
const REPEATED = anError({ description: 'Failed to delete Infrastructure a/b: Error reconciling infrastructure: no' });
const UNDATED = anError({ lastUpdateTime: undefined });
const NO_CAUSE = ['listed_error', 'error_settled'];

describe('the checks of the force rule', () => {
  // The last column is the check that stops an admin too.
  it.each([
    ['all pass when the grace period ends', {}, [], undefined],
    ['wait for the last moment of the grace period', { now: 7199.999 }, ['grace_over'], undefined],
    ['never pass without a grace period', { deletion: { gracePeriodSeconds: null } }, ['grace_over'], undefined],
    ['pass the moment that the error settles', { deletion: { errorsSeen: [seen(6600)] } }, [], undefined],
    ['wait for it until then', { deletion: { errorsSeen: [seen(6600.001)] } }, ['error_settled'], undefined],
    ['leave an error that may pass to an admin', MAY_PASS, ['no_passing_code'], undefined],
    ['need an error', errors(), NO_CAUSE, 'listed_error'],
    [
      'need it among the codes of the policy',
      { policy: { force: { codes: ['ERR_INFRA_UNAUTHORIZED'] } } },
      NO_CAUSE,
      'listed_error',
    ],
    ['need it raised again after a retry', RETRY_RUNS, NO_CAUSE, 'listed_error'],
    ['need a DELETE', { metadata: { deletionTimestamp: undefined } }, ['being_deleted', ...NO_CAUSE], 'being_deleted'],
    ['need a deletion on record', { deletion: null }, ['listed_error', 'grace_over', 'error_settled'], 'listed_error'],
    ['need a Shoot', { recorded: null }, ['being_deleted', ...NO_CAUSE], 'being_deleted'],
    ['need a cluster that is still managed', { cluster: { state: 'released' } }, ['being_deleted'], 'being_deleted'],
    ['force once', { metadata: { annotations: { [FORCE]: 'True' } } }, ['not_yet_forced'], 'not_yet_forced'],
    [
      'read other values of the annotation as not set',
      { metadata: { annotations: { [FORCE]: 'yes' } } },
      [],
      undefined,
    ],
    ['leave mode manual to an admin', mode('manual', 'auto'), ['mode_auto'], undefined],
    ['stop everyone in mode never', mode('never'), ['mode_allows', 'mode_auto'], 'mode_allows'],
    ['leave an adopted cluster to an admin', ADOPTED, ['mode_auto'], undefined],
    ['force an adopted cluster if the policy says so', [ADOPTED, mode('manual', 'auto')], [], undefined],
    ['apply mode never to adopted clusters too', [ADOPTED, mode('never')], ['mode_allows', 'mode_auto'], 'mode_allows'],
    ['stop everyone during a hold', HELD, ['no_hold'], 'no_hold'],
    ['stop during a pause of force', paused('force'), ['no_pause'], undefined],
    ['stop during a pause of deletions', paused('deletions'), ['no_pause'], undefined],
    ['stop during a pause of everything', paused('all'), ['no_pause'], undefined],
    ['stop when the budget of forces is spent', paused('force', 'forces'), ['no_pause'], undefined],
    ['let a counted deletion go on when that budget is spent', paused('deletions', 'deletions'), [], undefined],
    ['need a last retry once Gardener has given up', [GAVE_UP, { now: 7200 }], ['last_retry'], undefined],
    ['take one that was sent as the waits ended', retried(7200), [], undefined],
    ['take none from before the grace period ended', retried(7199.999), ['last_retry'], undefined],
    [
      'take none from before the error settled',
      [...retried(7200), { now: 7300, deletion: { errorsSeen: [seen(6700)] } }],
      ['last_retry'],
      undefined,
    ],
    [
      'take none from before a brake',
      [...retried(7200), { cluster: { brakedAt: at(7201) } }],
      ['last_retry'],
      undefined,
    ],
    [
      'take none from before a brake, though the clock stepped back',
      [...retried(7200), { cluster: { brakedAt: at(7150) } }],
      ['last_retry'],
      undefined,
    ],
    [
      'take one from after a brake',
      [...retried(7200), { cluster: { brakedAt: at(9) }, deletion: { lastRetry: { brakedAt: at(9) } } }],
      [],
      undefined,
    ],
    [
      'take none without a grace period',
      [...retried(7200), { deletion: { gracePeriodSeconds: null } }],
      ['grace_over', 'last_retry'],
      undefined,
    ],
    [
      'take none that ended without a listed error',
      [...retried(7200), errors()],
      [...NO_CAUSE, 'last_retry'],
      'listed_error',
    ],
  ])('%s', (_name, changes, failed, stopsAdmin) => {
    const checks = checksOf(changes);
    expect(failedChecks(checks)).toEqual(failed);
    expect(adminForceObstacle(checks)?.name).toBe(stopsAdmin);
  });

  it('say why each passes', () => {
    expect(checksOf().map(({ name, detail }) => `${name}: ${detail}`)).toEqual([
      'being_deleted: The garden has accepted a graceful deletion.',
      'not_yet_forced: It has not been forced.',
      `listed_error: This deletion has raised ${CODE}.`,
      'no_passing_code: No code marks the error as one that may pass.',
      `grace_over: The grace period ended at ${at(7200)}.`,
      `error_settled: The error has lasted since ${at(60)}.`,
      'mode_allows: The policy allows force.',
      'mode_auto: The policy forces by itself.',
      'no_hold: There is no hold.',
      'no_pause: No pause applies.',
      'last_retry: Gardener has not given up, so it retries by itself.',
    ]);
  });

  it.each([
    ['being_deleted', 'No graceful deletion', { recorded: null }],
    ['not_yet_forced', 'forced already', { metadata: { annotations: { [FORCE]: 'true' } } }],
    ['listed_error', 'reports no error', errors()],
    ['listed_error', 'Gardener reports no error', { recorded: null }],
    ['listed_error', 'only in the text of a message does not allow force', errors(anError({ codes: undefined }))],
    ['listed_error', 'ERR_A, ERR_B is not among the codes', errors(anError({ codes: ['ERR_A', 'ERR_B'] }))],
    [
      'listed_error',
      `${CODE}, ERR_INFRA_UNAUTHORIZED is left from before`,
      [RETRY_RUNS, errors(anError({ codes: [CODE, 'ERR_A', 'ERR_INFRA_UNAUTHORIZED'] }))],
    ],
    [
      'listed_error',
      `${CODE} is left from before the deletion. Gardener repeats`,
      errors(REPEATED, anError({ codes: undefined })),
    ],
    [
      'listed_error',
      `Gardener gives ${CODE} no time`,
      errors({ ...UNDATED, codes: [CODE, 'ERR_A'] }, anError({ codes: ['ERR_A'] })),
    ],
    ['listed_error', 'before the current attempt', errors(REPEATED, UNDATED)],
    ['no_passing_code', 'only a person can force', MAY_PASS],
    ['grace_over', `ends at ${at(7200)}`, { now: 100 }],
    ['grace_over', 'only a person can force', { deletion: { gracePeriodSeconds: null } }],
    ['error_settled', `must last until ${at(660)}`, { now: 100 }],
    ['error_settled', 'no listed error to wait on', errors()],
    ['mode_allows', 'mode is never', mode('never')],
    ['mode_auto', 'mode is manual', mode('manual')],
    ['no_hold', 'resume first', HELD],
    ['no_pause', 'A pause applies (an incident)', paused('force')],
    ['last_retry', 'gets one last retry', GAVE_UP],
    ['last_retry', 'A last retry has failed too', retried(7200)],
  ])('explain %s: %s', (name, words, changes) => {
    expect(checksOf(changes).find((check) => check.name === name).detail).toContain(words);
  });
});
