import { at, decides, saying } from '../testing/scenes.js';
import {
  anError,
  aRetry,
  CARRIED_OVER,
  CODE,
  DELETING,
  FAILING,
  FORCE_ASKED,
  FORCED,
  gardener,
  GAVE_UP,
  NO_OPERATION,
  paused,
  RETRY_RUNS,
  seen,
} from '../testing/situations.js';

const mode = (mode) => ({ policy: { force: { mode } } });
const CLEANUP = {
  status: { lastErrors: [anError({ codes: ['ERR_CLEANUP_CLUSTER_RESOURCES'] })] },
  deletion: { errorsSeen: [seen(60, 'ERR_CLEANUP_CLUSTER_RESOURCES')] },
};
const SPENT = { deletion: { scheduledRetries: 2 } };

describe('the next step', () => {
  const next = (action, seconds) => ({ deletion: { nextStep: { action, at: at(seconds) } } });
  decides(GAVE_UP, [
    ['is a retry while one is left', {}, next('retry', 360)],
    ['is force if that comes as soon', { policy: { retry: { afterSeconds: 7140 } } }, next('force', 7200)],
    ['is a retry if force never comes', mode('manual'), next('retry', 360)],
    ['is force at the end of the grace period', SPENT, next('force', 7200)],
    [
      'is force when the error settles, if that is later',
      [SPENT, { deletion: { errorsSeen: [seen(7000)] } }],
      next('force', 7600),
    ],
    [
      'is force once Gardener could profit from a Cleaner',
      [SPENT, { unblocking: { changedAt: at(7100) } }],
      next('force', 7700),
    ],
    ['is none in mode manual', [SPENT, mode('manual')], { deletion: { nextStep: null } }],
  ]);
});

describe('the warning before force', () => {
  decides(FAILING, [
    ['waits for the error to settle', { now: 659 }, { attention: null, dueAt: at(660) }],
    [
      'says when force follows, and what prevents it',
      { now: 660 },
      {
        attention: 'deletion_failing',
        advice: `The deletion keeps failing. Unless a hold or a pause stops it, force follows from ${at(7200)}. Fix the cause and retry, and nothing leaks. Gardener says: subnet in use`,
        transitions: [{ evidence: { attention: 'deletion_failing', forceAt: at(7200), codes: [CODE] } }],
      },
    ],
    ['says when it does not', [mode('manual'), { now: 660 }], { advice: saying('will not be forced') }],
    ['comes as soon as the retries are spent', [GAVE_UP, SPENT], { attention: 'deletion_failing' }],
    ['does not come while one is left', [GAVE_UP, { deletion: { scheduledRetries: 1 } }], { attention: null }],
    ['does not come while the last of them runs', SPENT, { attention: null }],
    ['stays through a retry', [RETRY_RUNS, { now: 7200 }], { attention: 'deletion_failing' }],
    [
      'gives a retry the time of one attempt',
      [RETRY_RUNS, { now: 700, deletion: { sinceRetry: { progress: 40, progressedAt: at(400) } } }],
      { attention: null, dueAt: at(1000) },
    ],
    [
      'takes the place of a pause during a retry, so that the attention does not clear and come back',
      [
        RETRY_RUNS,
        paused('force'),
        { now: 7300, deletion: { sinceRetry: { progress: 40, progressedAt: at(7290) } } },
        { cluster: { attention: { reason: 'paused', since: at(7200) } } },
      ],
      { attention: 'deletion_failing', reasons: ['attention_raised'] },
    ],
    [
      'leaves Gardener the time to end a cleanup by itself',
      [CLEANUP, { now: 5399 }],
      { attention: null, dueAt: at(5400) },
    ],
    ['comes before the force all the same', [CLEANUP, { now: 5400 }], { attention: 'deletion_failing' }],
    [
      'waits three hours for a cleanup at most',
      [
        CLEANUP,
        { deletion: { gracePeriodSeconds: 86_400, skipsGraceAnnotations: true }, policy: { overdueSeconds: 99_999 } },
      ],
      { dueAt: at(10_800) },
    ],
  ]);
});

describe('a retry that Gardener does not pick up', () => {
  const IGNORED = { metadata: { generation: 3 }, deletion: { retry: { kind: 'sent', sent: aRetry('last', 7200) } } };
  decides(
    [GAVE_UP, IGNORED],
    [
      [
        'is waited for',
        { now: 7799 },
        { dueAt: at(7800), deletion: { nextStep: { action: 'force', waitsFor: [{ type: 'gardener' }] } } },
      ],
      [
        'then means that no force is coming',
        { now: 7800 },
        {
          attention: 'no_progress',
          advice: saying(`not picked up the retry of ${at(7200)}`, 'No force is coming', 'gardenlet'),
          advised: ['retry'],
          deletion: { nextStep: null },
        },
      ],
      [
        "ends an admin's force that waited for it",
        [FORCE_ASKED, { now: 7800 }],
        { deletion: { force: { kind: 'none' } } },
      ],
      [
        'is not ignored while the attempt before it runs',
        [RETRY_RUNS, { now: 7800 }],
        { attention: 'deletion_failing' },
      ],
    ],
  );
});

describe('attention that was raised', () => {
  const had = (reason) => ({ cluster: { attention: { reason, since: at(7200) } } });
  const RETRIED = { deletion: { errorsSeen: [], sinceRetry: { progress: 0, progressedAt: at(7300) } } };
  decides(
    [DELETING, RETRIED, { now: 7400 }],
    [
      ...['deletion_failing', 'no_listed_error', 'approval_needed', 'force_disabled'].map((reason) => [
        `stays ${reason} while errors come and go in a retry`,
        had(reason),
        { attention: reason, reasons: [] },
      ]),
      [
        'changes its reason when that retry stalls',
        [had('approval_needed'), { now: 8000, deletion: { sinceRetry: { progress: 40 } } }],
        { attention: 'no_listed_error' },
      ],
      [
        'clears when the deletion gets further than before',
        [had('deletion_failing'), gardener('Delete', 'Processing', 41)],
        { attention: null },
      ],
      [
        'is not raised by a retry whose progress restarts lower',
        [gardener('Delete', 'Processing', 30), { now: 8000, operation: { progressedAt: at(5000) } }],
        { attention: null, dueAt: at(8600) },
      ],
    ],
  );
});

describe('a deletion that is stuck after its grace period', () => {
  const ERROR = { status: { lastErrors: [anError()] }, deletion: { errorsSeen: [seen(60)] } };
  decides(
    [DELETING, { now: 7200, policy: { overdueSeconds: 99_999 } }],
    [
      [
        'asks for a person if it has no listed error',
        {},
        {
          attention: 'no_listed_error',
          advice: saying('cannot be forced. Gardener reports no error.', 'Gardener says: At work.'),
        },
      ],
      [
        'advises no Cleaners where the policy has none, and names a step that can help',
        {},
        { advised: [], advice: saying('gardenlet on the seed') },
      ],
      [
        'advises them where it has some',
        { policy: { unblock: ['pods'] }, deletion: { unblocked: ['grace_over'] } },
        { advised: ['unblock'] },
      ],
      ['does not a moment earlier', { now: 7199 }, { attention: null, dueAt: at(7200) }],
      ['does not while it gets on', { operation: { progressedAt: at(6601) } }, { attention: null, dueAt: at(7201) }],
      [
        'does not without a grace period',
        { deletion: { gracePeriodSeconds: null } },
        { attention: null, dueAt: at(99_999) },
      ],
      [
        'promises no force on an error that Gardener has only carried over',
        [ERROR, CARRIED_OVER, SPENT],
        { attention: 'no_listed_error', deletion: { nextStep: null } },
      ],
      [
        'says when the policy never forces',
        [ERROR, mode('never')],
        { attention: 'force_disabled', advice: saying(CODE, 'never forces', 'subnet in use') },
      ],
      [
        'says when it needs an admin',
        [ERROR, mode('manual')],
        { attention: 'approval_needed', advice: saying(CODE, 'force the deletion', 'subnet in use') },
      ],
      [
        'needs no approval once an admin has asked',
        [
          ERROR,
          mode('manual'),
          RETRY_RUNS,
          { deletion: { force: { kind: 'requested', request: { by: 'admin', reason: 'why' } } } },
        ],
        { attention: 'deletion_failing' },
      ],
    ],
  );
});

describe('a force deletion', () => {
  decides(FORCED, [
    [
      'needs nobody while it runs, though the old errors stay listed',
      { status: { lastErrors: [anError({ lastUpdateTime: at(0) })] } },
      { attention: null },
    ],
    [
      'has not failed before Gardener has started on it',
      [gardener('Delete', 'Failed'), { metadata: { generation: 3 } }],
      { attention: null },
    ],
    [
      'has failed when Gardener gives up',
      gardener('Delete', 'Failed'),
      { attention: 'force_failed', advice: saying('no stronger step', 'At work.') },
    ],
    ['gets time to get past an error', gardener('Delete', 'Error'), { attention: null, dueAt: at(600) }],
    [
      'stays failed through a retry',
      { cluster: { attention: { reason: 'force_failed', since: at(90) } } },
      { attention: 'force_failed' },
    ],
    ['has failed when the error lasts', [gardener('Delete', 'Error'), { now: 600 }], { attention: 'force_failed' }],
    [
      'has failed when a new error shows during the next attempt',
      { now: 600, status: { lastErrors: [anError({ lastUpdateTime: at(0) }), anError({ description: 'DNS' })] } },
      { attention: 'force_failed', advice: saying('subnet in use; DNS') },
    ],
    ['is overdue if it hangs', [NO_OPERATION, { now: 7200 }], { attention: 'overdue' }],
  ]);
});
