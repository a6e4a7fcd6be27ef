import { at, decides, saying } from '../testing/scenes.js';
import {
  anError,
  aRetry,
  CARRIED_OVER,
  CODE,
  DELETING,
  FAILING,
  FORCED,
  gardener,
  GAVE_UP,
  NO_OPERATION,
  RETRY_RUNS,
  seen,
} from '../testing/situations.js';

const mode = (mode) => ({ policy: { force: { mode } } });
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
        advice: `The deletion keeps failing. Force follows from ${at(7200)}. Fix the cause and retry, and nothing leaks. Gardener says: subnet in use`,
        transitions: [{ evidence: { attention: 'deletion_failing', forceAt: at(7200), codes: [CODE] } }],
      },
    ],
    ['says when it does not', [mode('manual'), { now: 660 }], { advice: saying('will not be forced') }],
    ['comes as soon as the retries are spent', [GAVE_UP, SPENT], { attention: 'deletion_failing' }],
    ['does not come while one is left', [GAVE_UP, { deletion: { scheduledRetries: 1 } }], { attention: null }],
    ['does not come while the last of them runs', SPENT, { attention: null }],
    ['stays through a retry', [RETRY_RUNS, { now: 7200 }], { attention: 'deletion_failing' }],
    [
      'tells of a retry that Gardener ignores',
      { now: 660, metadata: { generation: 3 }, deletion: { retry: { kind: 'sent', sent: aRetry('admin', 90) } } },
      { advice: saying(`not picked up the retry of ${at(90)}`) },
    ],
  ]);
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
    ['has failed when an attempt ends in an error', gardener('Delete', 'Error'), { attention: 'force_failed' }],
    [
      'has failed when a new error shows during the next attempt',
      { status: { lastErrors: [anError({ lastUpdateTime: at(0) }), anError({ description: 'DNS' })] } },
      { attention: 'force_failed', advice: saying('subnet in use; DNS') },
    ],
    ['is overdue if it hangs', [NO_OPERATION, { now: 7200 }], { attention: 'overdue' }],
  ]);
});
