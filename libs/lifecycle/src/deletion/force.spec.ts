import { at, decides, exactly, saying, scene } from '../testing/scenes.js';
import {
  anError,
  aRetry,
  CARRIED_OVER,
  CODE,
  DELETING,
  FAILING,
  FORCE,
  FORCED,
  gardener,
  GAVE_UP,
  HELD,
  intent,
  OPERATION,
  patchOf,
  paused,
  RETRY_RUNS,
  seen,
  tried,
  failure,
} from '../testing/situations.js';

const DUE = scene(FAILING, { now: 7200, fresh: true });
const ASKED = { deletion: { force: { kind: 'requested', request: { by: 'admin', reason: 'the account is closed' } } } };
const committed = (by = 'shootkeeper') => ({
  deletion: {
    force: { kind: 'committed', commit: { by, counted: by === 'shootkeeper', evidence: { codes: [CODE] } } },
  },
});
const HEALED = { status: { lastErrors: undefined } };
const ANNOTATED = { metadata: { annotations: { [FORCE]: 'true' } } };
const SPEND = { type: 'spend', budget: 'forces' };
const REFUND = { type: 'refund', budget: 'forces' };
const LEAK = { type: 'reportLeak', cause: 'forced' };
const BOTH_CODES = [CODE, 'ERR_INFRA_UNAUTHORIZED'];

describe('force by the policy', () => {
  decides(DUE, [
    [
      'commits the intent and its evidence, then annotates the Shoot as judged',
      {},
      {
        state: 'deleting',
        action: exactly({ step: 'force', verb: 'patch', patch: patchOf({ annotations: { [FORCE]: 'true' } }) }),
        effects: [SPEND],
        work: { intent: { step: 'force', resourceVersion: '10' } },
        deletion: {
          force: { kind: 'committed', commit: { by: 'shootkeeper', counted: true, evidence: { codes: [CODE] } } },
        },
        transitions: [
          {
            reason: 'force_committed',
            actor: 'shootkeeper',
            evidence: {
              uid: 'u1',
              errorsSeen: [seen(60)],
              checks: expect.arrayContaining([{ name: 'no_hold', passed: true, detail: 'There is no hold.' }]),
            },
          },
        ],
      },
    ],
    [
      'names only the codes that justify it',
      { status: { lastErrors: [anError({ codes: [...BOTH_CODES, 'ERR_PROBLEMATIC_WEBHOOK'] })] } },
      {
        transitions: [{ message: `About to force, on ${BOTH_CODES.join(', ')}.`, evidence: { codes: BOTH_CODES } }],
      },
    ],
    ['reads the Shoot first', { fresh: false }, { step: 'read', effects: [], deletion: { force: { kind: 'none' } } }],
    ['waits for the end of the grace period', { now: 7199 }, { step: null, dueAt: at(7200) }],
    ['waits for the error to settle', { deletion: { errorsSeen: [seen(7000)] } }, { step: null, dueAt: at(7600) }],
    ['asks for a person when only a hold stops it', HELD, { step: null, attention: 'on_hold' }],
    ['asks for a person when only a pause stops it', paused('force'), { step: null, attention: 'paused' }],
    ['does not blame a hold while it would wait anyway', [HELD, { now: 100 }], { step: null, attention: null }],
    ['waits for Cleaners that are running', { unblocking: { running: true } }, { step: null }],
    [
      'waits for Cleaners that start now',
      { policy: { unblock: ['pods'] } },
      { step: null, effects: [{ type: 'runCleaners' }] },
    ],

    [
      'gives Gardener time after a Cleaner changed something',
      { unblocking: { changedAt: at(6601) } },
      { step: null, dueAt: at(7201) },
    ],
    ['goes ahead when that time is up', { unblocking: { changedAt: at(6600) } }, { step: 'force' }],
    ["lets an admin's retry go first", { work: { retryRequested: true } }, { step: 'retry' }],
    [
      "waits for an admin's retry that the garden has put off",
      [{ work: { retryRequested: true } }, failure('retry', { retryAt: at(7204) })],
      { step: null, dueAt: at(7204) },
    ],
    [
      'backs off after a failed try',
      failure('force', { retryAt: at(7204) }),
      { step: null, effects: [], dueAt: at(7204) },
    ],
  ]);
});

describe('the last retry', () => {
  const LAST = { deletion: { lastRetry: aRetry('last', 7200, 1) } };
  decides(
    [GAVE_UP, { now: 7200, fresh: true, policy: { retry: { limit: 0 } } }],
    [
      [
        'is sent whatever the limit says',
        {},
        { step: 'retry', deletion: { retry: { kind: 'sent', sent: aRetry('last', 7200) } } },
      ],
      ['is not sent before the waits are over', { now: 7199 }, { step: null }],
      [
        'goes before a scheduled one',
        { policy: { retry: { limit: 2 } } },
        { deletion: { retry: { kind: 'sent', sent: { kind: 'last' } } } },
      ],
      ['is not sent during a pause', paused('force'), { step: null, attention: 'paused' }],
      ['is not sent in mode manual', { policy: { force: { mode: 'manual' } } }, { step: null }],
      [
        'is not sent twice',
        {
          deletion: { retry: { kind: 'sent', sent: aRetry('last', 7200) } },
          metadata: { annotations: { [OPERATION]: 'retry' } },
        },
        { step: null },
      ],
      ['is followed by force when it fails too', LAST, { step: 'force' }],
      [
        'is sent again after a brake',
        [LAST, { cluster: { brakedAt: at(7200) } }],
        { step: 'retry', deletion: { retry: { kind: 'sent', sent: { brakedAt: at(7200) } } } },
      ],
      [
        'is forgotten while the mode is not auto',
        [LAST, { policy: { force: { mode: 'manual' } } }],
        { deletion: { lastRetry: null } },
      ],
    ],
  );
});

describe('errors that replace each other during the last retry', () => {
  const OTHER = anError({ taskID: 'other' });
  const LAST = { deletion: { lastRetry: aRetry('last', 7200, 1) } };
  const failsOn = (error) => ({
    status: { lastErrors: [error] },
    deletion: { errorsSeen: [seen(7300, CODE, error.taskID)] },
  });
  decides(
    [GAVE_UP, LAST, { now: 8000, fresh: true, policy: { retry: { limit: 0 } } }],
    [
      [
        "do not restart the listed error's clock",
        [RETRY_RUNS, { status: { lastErrors: [anError({ taskID: 'other', codes: undefined })] } }],
        { step: null, deletion: { errorsSeen: [seen(60)], nextStep: { waitsFor: [{ type: 'gardener' }] } } },
      ],
      [
        'end it if that retry fails on another',
        { status: { lastErrors: [OTHER] } },
        { step: null, deletion: { errorsSeen: [seen(8000, CODE, 'other')] } },
      ],
      [
        'end it in any other attempt',
        [RETRY_RUNS, HEALED, { deletion: { lastRetry: { generation: 0 } } }],
        { deletion: { errorsSeen: [] } },
      ],
      [
        'call for a second last retry for the other',
        failsOn(OTHER),
        { step: 'retry', deletion: { retry: { sent: { kind: 'last', number: 2 } } } },
      ],
      [
        'and then for a person',
        [failsOn(OTHER), { deletion: { lastRetry: { number: 2 } } }],
        {
          step: null,
          attention: 'approval_needed',
          advice: saying('ended in another error'),
          advised: ['retry', 'force'],
          deletion: { nextStep: null },
        },
      ],
      [
        'or for a first one again after a brake',
        [failsOn(OTHER), { deletion: { lastRetry: { number: 2 } }, cluster: { brakedAt: at(7900) } }],
        { step: 'retry', deletion: { retry: { sent: { number: 1 } } } },
      ],
      [
        'and the second is followed by force if it fails alike',
        { deletion: { lastRetry: { number: 2 } } },
        { step: 'force' },
      ],
    ],
  );
});

describe('a listed error that also has a code for something that may pass', () => {
  const THROTTLED = {
    status: { lastErrors: [anError({ codes: [CODE, 'ERR_INFRA_QUOTA_EXCEEDED'] })] },
    deletion: { errorsSeen: [{ ...seen(60), mayPass: true }] },
  };
  decides(
    [GAVE_UP, THROTTLED, { now: 100, fresh: true }],
    [
      ['is retried', { now: 360 }, { step: 'retry' }],
      [
        'is retried after twice as long',
        { now: 659, deletion: { scheduledRetries: 1 } },
        { step: null, dueAt: at(660) },
      ],
      [
        'pages nobody while retries are left',
        { now: 7200, policy: { overdueSeconds: 9000, retry: { afterSeconds: 9000 } } },
        { step: null, attention: null },
      ],
      [
        'is then said not to be forced',
        { deletion: { scheduledRetries: 2 } },
        { attention: 'deletion_failing', advice: saying('will not be forced') },
      ],
      [
        'asks for a person where another would be forced',
        { now: 7200, deletion: { scheduledRetries: 2 } },
        {
          step: null,
          attention: 'approval_needed',
          advice: saying('may pass'),
          advised: ['retry', 'force'],
          deletion: { nextStep: null },
        },
      ],
      ['may be forced by that person', ASKED, { step: 'force' }],
    ],
  );
});

describe('the force that is announced', () => {
  const announced = (more) => ({ deletion: { nextStep: exactly({ action: 'force', ...more }) } });
  const GARDENER = { type: 'gardener', message: saying('only if the retry raises the listed error again') };
  decides(DUE, [
    ['has only its time until then', { now: 7199 }, announced({ at: at(7200) })],
    [
      'then says that Cleaners run',
      { unblocking: { running: true } },
      announced({ at: at(7200), waitsFor: [{ type: 'cleaners', message: saying('Cleaners are running') }] }),
    ],
    ["says that an admin's waits for a retry", [ASKED, RETRY_RUNS], announced({ at: null, waitsFor: [GARDENER] })],
  ]);
});

describe('a commitment that is given up', () => {
  decides(
    [DUE, ASKED, committed('admin')],
    [
      [
        "keeps the admin's request while a retry runs",
        RETRY_RUNS,
        { reasons: expect.arrayContaining(['force_withdrawn']), deletion: { force: exactly(ASKED.deletion.force) } },
      ],
      [
        'goes with a request that has lapsed',
        [HEALED, { now: 100 }],
        { reasons: ['force_request_lapsed', 'force_withdrawn'], deletion: { force: exactly({ kind: 'none' }) } },
      ],
    ],
  );
  decides(
    [GAVE_UP, committed(), { now: 7200 }],
    [['makes way for a last retry that is due', {}, { step: 'retry', effects: [REFUND] }]],
  );
});

describe('a force that the garden refuses', () => {
  decides(
    [DUE, committed(), intent('force')],
    [
      [
        "asks for a person on a 422, in Gardener's words",
        tried('force', 'invalid'),
        { step: null, attention: 'garden_refused', advice: saying('Gardener says: No.'), dueAt: at(7380), effects: [] },
      ],
    ],
  );
});

describe("an admin's force", () => {
  const lapsed = (check, words) => ({
    step: null,
    deletion: { force: { kind: 'none' } },
    transitions: expect.arrayContaining([
      expect.objectContaining({
        reason: 'force_request_lapsed',
        message: saying('admin', 'no longer allowed', words),
        evidence: { check },
      }),
    ]),
  });
  decides(
    [FAILING, ASKED, { fresh: true }],
    [
      [
        'skips the waits, and is not counted',
        {},
        {
          step: 'force',
          effects: [],
          deletion: { force: { kind: 'committed', commit: { by: 'admin', counted: false } } },
          transitions: [{ reason: 'force_committed', actor: 'admin', evidence: { reason: 'the account is closed' } }],
        },
      ],
      ['skips the last retry', gardener('Delete', 'Failed'), { step: 'force' }],
      ['skips mode manual', { policy: { force: { mode: 'manual' } } }, { step: 'force' }],
      ['skips a pause of everything', paused('all'), { step: 'force' }],
      [
        'reads the Shoot first',
        { fresh: false },
        { step: 'read', deletion: { nextStep: { action: 'force', at: null } } },
      ],
      ['waits for a retry under way', RETRY_RUNS, { step: null, reasons: [], deletion: ASKED.deletion }],
      ['lapses when the error has gone', HEALED, lapsed('listed_error', 'no error')],
      ['lapses when Gardener gives up on something else', CARRIED_OVER, lapsed('listed_error', 'left from before')],
      ['lapses on a hold', HELD, lapsed('no_hold', 'on hold')],
      ['lapses in mode never', { policy: { force: { mode: 'never' } } }, lapsed('mode_allows', 'never')],
      [
        'stands while its annotation may still land',
        [{ policy: { force: { mode: 'never' } } }, intent('force')],
        { step: 'fence', deletion: ASKED.deletion },
      ],
      [
        'lapses though another write may still land',
        [HELD, intent('retry')],
        { step: 'fence', reasons: ['force_request_lapsed'] },
      ],
      [
        "gives back the budget of the policy's commitment",
        committed(),
        { step: 'force', effects: [REFUND], reasons: ['force_committed'] },
      ],
      ['commits once, however often it is sent', committed('admin'), { step: 'force', effects: [], reasons: [] }],
    ],
  );
});

describe('a crash between the commitment and the annotation', () => {
  decides(
    [DUE, committed()],
    [
      [
        'first makes sure that the old write cannot land',
        [HEALED, intent('force')],
        { step: 'fence', effects: [], deletion: { force: { kind: 'committed', commit: { counted: true } } } },
      ],
      [
        'sends it again if the cause stands, and counts it once',
        intent('force', '9'),
        { step: 'force', effects: [], reasons: [] },
      ],
      [
        'records that the cause has gone, and gives the budget back',
        [HEALED, { now: 100 }],
        {
          step: null,
          effects: [REFUND],
          deletion: { force: { kind: 'none' } },
          transitions: [
            {
              reason: 'force_withdrawn',
              message: saying('was not set'),
              evidence: { failedChecks: ['listed_error', 'grace_over', 'error_settled'] },
            },
          ],
        },
      ],
      ['withdraws it though another write may still land', [HELD, intent('retry')], { effects: [REFUND] }],
      [
        "gives nothing back for an admin's force",
        [committed('admin'), HELD],
        { effects: [], deletion: { force: { kind: 'none' } } },
      ],
      [
        "counts it when the policy takes over from an admin's lapsed force",
        committed('admin'),
        { step: 'force', effects: [SPEND], reasons: ['force_committed'] },
      ],
      [
        'keeps it while the old write may land, though Gardener has finished',
        [intent('force'), { metadata: { finalizers: ['backup'] } }],
        { step: 'fence', effects: [], deletion: { force: { kind: 'committed' } } },
      ],
      [
        'withdraws it when Gardener has finished meanwhile',
        { now: 100, metadata: { finalizers: ['backup'] } },
        { effects: [REFUND], transitions: [{ evidence: { failedChecks: [] } }] },
      ],
    ],
  );
});

describe('the annotation on the Shoot', () => {
  decides(
    [DELETING, ANNOTATED],
    [
      [
        'makes the cluster force_deleting, with a leak report',
        committed(),
        {
          state: 'force_deleting',
          effects: [LEAK],
          operation: { progressedAt: at(100) },
          deletion: { phase: { kind: 'forced', forcedAt: at(100) }, force: { kind: 'none' } },
          transitions: [
            {
              reason: 'listed_error_persisted',
              actor: 'shootkeeper',
              message: saying('The force annotation is set.', 'leak report'),
              evidence: { codes: [CODE] },
            },
          ],
        },
      ],
      [
        'names the admin who asked',
        [ASKED, committed('admin')],
        { deletion: { force: { kind: 'none' } }, transitions: [{ reason: 'forced_by_admin', actor: 'admin' }] },
      ],
      [
        'is recorded when someone else set it',
        {},
        {
          effects: [LEAK],
          transitions: [
            { reason: 'forced_outside', actor: 'garden', message: saying('Someone else'), evidence: { uid: 'u1' } },
          ],
        },
      ],
      ['is recorded once', FORCED, { effects: [], reasons: [] }],
    ],
  );
});
