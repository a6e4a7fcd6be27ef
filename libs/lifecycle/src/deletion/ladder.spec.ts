import { at, decides, exactly, saying, shootOf } from '../testing/scenes.js';
import {
  anError,
  ASLEEP,
  CONFIRM,
  CONFIRMED,
  DELETING,
  DOOMED,
  FAILING,
  FORCE,
  gardener,
  GARDENER_DONE,
  GRACE,
  graceMarks,
  HELD,
  intent,
  NO_OPERATION,
  OURS,
  patchOf,
  paused,
  refusedForGood,
  RETIRING,
  seen,
  tried,
  failure,
  WEBHOOKS,
  WITH_NODES,
} from '../testing/situations.js';

const ABSENT = { observed: { kind: 'absent' } };
const NOT_RECORDED_YET = { deletion: { phase: { kind: 'unsent', startedAt: undefined } } };

describe('graceful deletion', () => {
  decides(DOOMED, [
    [
      'sets the confirmation and the grace period first, and counts itself',
      {},
      {
        action: exactly({
          step: 'confirm',
          verb: 'patch',
          patch: patchOf({ annotations: { [CONFIRM]: 'true', ...graceMarks(7200, 1800) } }),
        }),
        effects: [{ type: 'spend', budget: 'deletions' }],
        deletion: { counted: true, nextStep: { action: 'delete', at: null } },
        work: { ...intent('confirm').work, undo: { annotations: { [CONFIRM]: null, [GRACE]: null } } },
      },
    ],
    [
      'remembers what it replaces',
      { metadata: { annotations: { [WEBHOOKS]: '9000' } } },
      { work: { undo: { annotations: { [WEBHOOKS]: '9000' } } } },
    ],
    [
      'remembers what was there first',
      { work: { undo: { hibernation: null, annotations: { [GRACE]: '1' } } } },
      { work: { undo: { hibernation: null, annotations: { [GRACE]: '1' } } } },
    ],
    [
      'writes no grace period after an opt-out',
      { deletion: { gracePeriodSeconds: null } },
      { action: { patch: exactly(patchOf({ annotations: { [CONFIRM]: 'true' } })) } },
    ],
    [
      'then deletes the Shoot as judged, counted once',
      CONFIRMED,
      {
        action: exactly({ step: 'delete', verb: 'delete', uid: 'u1', resourceVersion: '10', gracePeriodSeconds: 7200 }),
        effects: [],
        work: intent('delete').work,
      },
    ],
    [
      'sends a grace period of 0 as 0',
      [CONFIRMED, { deletion: { gracePeriodSeconds: 0 }, metadata: { annotations: graceMarks(0, 60) } }],
      { action: { gracePeriodSeconds: 0 } },
    ],
    [
      'sends none after an opt-out',
      [CONFIRMED, { deletion: { gracePeriodSeconds: null } }],
      { action: { step: 'delete', gracePeriodSeconds: undefined } },
    ],
    ['starts the operation', { operation: { status: 'pending' } }, { operation: { status: 'running' } }],
    ['waits for a hold', HELD, { step: null, attention: 'on_hold' }],
    [
      'waits for a pause of deletions',
      paused('deletions'),
      { step: null, effects: [], attention: 'paused', transitions: [{ evidence: { pauseId: 'p1' } }] },
    ],
    [
      'waits for a pause of everything, and is not polled',
      paused('all'),
      { step: null, attention: 'paused', dueAt: at(7200) },
    ],
    ['does not wait for a pause of force', paused('force'), { step: 'confirm' }],
    ['waits when the budget is spent', paused('deletions', 'deletions'), { step: null, attention: 'paused' }],
    ['goes on then if it is counted already', [CONFIRMED, paused('deletions', 'deletions')], { step: 'delete' }],
    [
      'tries the confirmation alone when the garden refuses it with the grace annotations',
      tried('confirm', 'invalid'),
      {
        reasons: ['grace_annotations_skipped'],
        action: { patch: exactly(patchOf({ annotations: { [CONFIRM]: 'true' } })) },
      },
    ],
    [
      "asks for a person on a 422 for that too, in Gardener's words",
      [tried('confirm', 'invalid'), { deletion: { skipsGraceAnnotations: true } }],
      { step: null, attention: 'garden_refused', advice: saying('Gardener says: No.'), dueAt: at(280) },
    ],
    [
      'asks for a person when the DELETE is refused, and tries again',
      [CONFIRMED, refusedForGood('delete')],
      { step: null, attention: 'garden_refused', dueAt: at(200), deletion: { nextStep: { at: at(200) } } },
    ],
  ]);
});

describe('the start of the grace period', () => {
  decides(
    [DELETING, NOT_RECORDED_YET],
    [
      [
        'is when the garden accepted our DELETE',
        [
          intent('delete', '9'),
          { work: { undo: { hibernation: null }, hibernate: true, retryRequested: true, drift: [{ path: ['spec'] }] } },
        ],
        {
          deletion: { phase: { startedAt: at(0) } },
          operation: { progressedAt: at(100) },
          work: { intent: null, undo: null, hibernate: null, retryRequested: false, drift: [] },
          transitions: [
            {
              to: 'deleting',
              reason: 'delete_sent',
              actor: 'shootkeeper',
              message: saying('accepted the deletion'),
              evidence: { uid: 'u1' },
            },
          ],
        },
      ],
      [
        "is the deletionTimestamp less the object's own grace period",
        { metadata: { deletionTimestamp: '2030-01-01T00:01:00Z', deletionGracePeriodSeconds: 45 } },
        { deletion: { phase: { startedAt: at(15) } } },
      ],
      [
        'starts the operation, though Gardener has not',
        [NO_OPERATION, { operation: { status: 'pending' } }],
        { operation: { status: 'running', progress: 0 } },
      ],
      [
        'is when someone else deleted the Shoot during retention',
        { cluster: { state: 'retained' } },
        {
          state: 'deleting',
          transitions: [{ reason: 'deleted_outside', actor: 'garden', message: saying('Someone else') }],
        },
      ],
      [
        "comes with the policy's default and no retention after kubectl delete",
        {
          deletion: null,
          cluster: { state: 'ready' },
          policy: { retentionSeconds: 60, grace: { defaultSeconds: 400 } },
        },
        {
          state: 'deleting',
          reasons: ['deleted_outside'],
          operation: { type: 'deprovision', requestedBy: 'garden' },
          deletion: { phase: { startedAt: at(0) }, gracePeriodSeconds: 400, purgeAt: null },
          action: { step: 'grace', patch: exactly(patchOf({ annotations: graceMarks(400, 100) })) },
        },
      ],
    ],
  );
});

describe('a deletion under way', () => {
  decides(DELETING, [
    [
      'leaves Gardener undisturbed',
      {},
      { step: null, reasons: [], attention: null, dueAt: at(7200), deletion: { nextStep: null } },
    ],
    [
      'takes a new high as progress',
      gardener('Delete', 'Processing', 41),
      { operation: { progress: 41, progressedAt: at(100) } },
    ],
    [
      'takes a restart as none',
      gardener('Delete', 'Processing', 5),
      { operation: { progress: 40, progressedAt: at(0) } },
    ],
    ["takes a reconcile's progress as none", gardener('Reconcile', 'Succeeded', 100), { operation: { progress: 40 } }],
    [
      "takes an older generation's progress as none",
      [gardener('Delete', 'Processing', 90), { metadata: { generation: 3 } }],
      { operation: { progress: 40 } },
    ],
    [
      'notes when it first sees a listed error',
      { status: { lastErrors: [anError()] } },
      { deletion: { errorsSeen: [seen(100)] } },
    ],
    [
      'writes a shortened grace period down',
      { deletion: { gracePeriodSeconds: 300 } },
      { action: { step: 'grace', patch: { metadata: { annotations: graceMarks(300, 75) } } } },
    ],
    ['does not during a hold', [HELD, { deletion: { gracePeriodSeconds: 300 } }], { step: null }],
    [
      'needs nobody if that is refused',
      [refusedForGood('grace'), { deletion: { gracePeriodSeconds: 300 } }],
      { attention: null, step: null, reasons: ['grace_annotations_skipped'] },
    ],
  ]);
});

describe('taking the inventory for a leak report', () => {
  const taken = (inventory) => ({ deletion: { inventory } });
  decides(WITH_NODES, [
    ['comes before the first write', DOOMED, { action: exactly({ step: 'inventory', verb: 'takeInventory' }) }],
    ['comes before hibernation', RETIRING, { step: 'inventory' }],
    ['comes late for a DELETE from outside', DELETING, { step: 'inventory' }],
    [
      'leaves a refused DELETE its backoff',
      [CONFIRMED, failure('delete', { attempts: 3 })],
      { step: 'inventory', work: { failures: { delete: { attempts: 3 } } } },
    ],
    [
      'leaves a refused hibernation its backoff',
      [RETIRING, failure('retire', { attempts: 3 })],
      { step: 'inventory', work: { failures: { retire: { attempts: 3 } } } },
    ],
    ['happens once', [FAILING, taken('yes')], { step: null }],
    ['is noted', [DOOMED, tried('inventory')], { step: 'confirm', ...taken('yes') }],
    [
      'holds nothing up when it fails',
      [DOOMED, tried('inventory', 'unavailable')],
      { step: 'confirm', ...taken('failed'), work: { failures: exactly({}) } },
    ],
    [
      'makes the DELETE wait while the garden is away',
      [DOOMED, tried('inventory', 'unavailable', { retryAfterSeconds: 1 })],
      { step: null, attention: null, dueAt: at(101), ...taken('no') },
    ],
    [
      'does so five times at most',
      [DOOMED, failure('inventory', { attempts: 4 }), tried('inventory', 'unavailable', { retryAfterSeconds: 1 })],
      { step: 'confirm', ...taken('failed') },
    ],
    [
      'is tried again before the DELETE when the garden is back from a longer outage',
      [DOOMED, taken('failed'), failure('confirm', { kind: 'unavailable' }), tried('confirm')],
      { step: 'inventory' },
    ],
    [
      'is tried again while a hibernation that waited for the garden is under way',
      [
        RETIRING,
        taken('failed'),
        { spec: { hibernation: { enabled: true } } },
        failure('retire', { kind: 'unavailable' }),
        tried('retire'),
      ],
      { step: 'inventory' },
    ],
    [
      'is not tried again after a write that went through at once',
      [DOOMED, taken('failed'), tried('confirm')],
      taken('failed'),
    ],
    ['is not repeated while all goes well', [DELETING, taken('failed')], { step: null }],
    ['is tried again at the first listed error', [FAILING, taken('failed')], { step: 'inventory' }],
    ['is given up if that fails', [FAILING, tried('inventory', 'unavailable')], { step: null, ...taken('given_up') }],
    ['is not tried on a hibernated cluster', [DOOMED, ASLEEP], { step: 'confirm' }],
    ['is tried on one once its deletion has woken it and failed', [FAILING, ASLEEP], { step: 'inventory' }],
    ['is not tried without workers', [DOOMED, { spec: { provider: { workers: [] } } }], { step: 'confirm' }],
    [
      'is not tried without an API server',
      [DOOMED, { status: { advertisedAddresses: undefined } }],
      { step: 'confirm' },
    ],
    ['is not mistaken for another request', [DOOMED, tried('read')], { step: 'inventory' }],
  ]);
});

describe('unblocking', () => {
  const CLEANUP = 'ERR_CLEANUP_CLUSTER_RESOURCES';
  const CLEANUP_FAILS = { status: { lastErrors: [anError(), anError({ codes: [CLEANUP] })] } };
  const NONE = { effects: [] };
  decides(
    [DELETING, { policy: { unblock: ['pods', 'jobs'] } }],
    [
      [
        'starts when cleanup inside the cluster fails',
        CLEANUP_FAILS,
        {
          effects: [{ type: 'runCleaners', cleaners: ['pods', 'jobs'], actor: 'shootkeeper' }],
          deletion: { unblocked: ['cleanup_failed'] },
          transitions: [
            {
              reason: 'unblock_started',
              message: saying('Cleanup inside', 'pods, jobs'),
              evidence: { cause: 'cleanup_failed' },
            },
          ],
        },
      ],
      ['is not for other errors', { status: { lastErrors: [anError()] } }, NONE],
      ['runs once for each cause', [CLEANUP_FAILS, { deletion: { unblocked: ['cleanup_failed'] } }], NONE],
      [
        'starts when the grace period ends with the deletion stalled',
        { now: 7200, deletion: { unblocked: ['admin'] } },
        {
          deletion: { unblocked: ['admin', 'grace_over'], nextStep: null },
          transitions: [
            { message: saying('has stalled'), evidence: { cause: 'grace_over' } },
            { reason: 'attention_raised' },
          ],
        },
      ],
      [
        'is announced until then',
        { now: 7199 },
        { ...NONE, deletion: { nextStep: { action: 'unblock', at: at(7200) } } },
      ],
      [
        'waits while the deletion gets on',
        { now: 7200, operation: { progressedAt: at(7000) } },
        { ...NONE, deletion: { nextStep: { at: at(7600) } } },
      ],
      [
        'does not wait then if force is due',
        {
          now: 7200,
          operation: { progressedAt: at(7000) },
          status: { lastErrors: [anError()] },
          deletion: { errorsSeen: [seen(60)] },
        },
        { step: null, effects: [{ type: 'runCleaners' }] },
      ],
      [
        'is not announced without a grace period',
        { deletion: { gracePeriodSeconds: null } },
        { deletion: { nextStep: null } },
      ],
      ['needs Cleaners', [CLEANUP_FAILS, { policy: { unblock: [] } }], NONE],
      ['waits for a hold', [CLEANUP_FAILS, HELD], { ...NONE, attention: 'on_hold' }],
      ['waits for a pause of everything', [CLEANUP_FAILS, paused('all')], { ...NONE, attention: 'paused' }],
    ],
  );
});

describe("another controller's finalizer", () => {
  const REMOVE = { deletion: { finalizersToRemove: ['backup'] } };
  decides(GARDENER_DONE, [
    [
      'keeps the cluster from being deleted',
      { now: 599 },
      { state: 'deleting', step: null, attention: null, dueAt: at(600) },
    ],
    [
      'is named once it has stood, before the grace period ends',
      { now: 600 },
      { attention: 'foreign_finalizer', advice: saying('held by backup, dns', 'remove_finalizer') },
    ],
    [
      'is not confused with ours',
      [{ now: 600, metadata: { finalizers: [OURS] } }, failure('finalizer', { retryAt: at(604) })],
      { attention: null },
    ],
    [
      "goes alone at an admin's word",
      REMOVE,
      { reasons: [], action: { step: 'removeFinalizer', patch: exactly(patchOf({ finalizers: ['dns'] })) } },
    ],
    ['stays during a hold', [REMOVE, HELD], { step: null, attention: 'on_hold' }],
    ['goes during a pause of deletions', [REMOVE, paused('deletions')], { step: 'removeFinalizer' }],
    [
      'is recorded as gone',
      [REMOVE, { metadata: { finalizers: ['dns'] } }],
      {
        step: null,
        deletion: { finalizersToRemove: [] },
        transitions: [{ reason: 'finalizer_removed', message: saying('backup'), evidence: { finalizer: 'backup' } }],
      },
    ],
  ]);
});

describe('the end of a deletion', () => {
  const COMMITTED = {
    deletion: { force: { kind: 'committed', commit: { by: 'shootkeeper', counted: true, evidence: {} } } },
  };
  const last = (...changes) => ({ observed: { kind: 'absent', last: shootOf(DELETING, ...changes) } });
  decides(DELETING, [
    [
      'comes when the garden says that the Shoot is gone',
      [ABSENT, { cluster: { attention: { reason: 'overdue' } }, deletion: { nextStep: { action: 'unblock' } } }],
      {
        state: 'deleted',
        attention: null,
        dueAt: null,
        effects: [],
        cluster: { closedAt: at(100), updatedAt: at(100) },
        deletion: { nextStep: null },
        operation: { status: 'succeeded', progress: 100, finishedAt: at(100) },
        transitions: [
          {
            from: 'deleting',
            to: 'deleted',
            reason: 'shoot_gone',
            operationId: 'o1',
            message: saying('gone'),
            evidence: { uid: 'u1' },
          },
        ],
      },
    ],
    [
      'keeps the last status that the watch saw',
      last(gardener('Delete', 'Succeeded')),
      { cluster: { shoot: { status: { lastOperation: { state: 'Succeeded' } } } } },
    ],
    [
      'records a force that only the last status shows',
      last({ metadata: { annotations: { [FORCE]: 'true' } } }),
      { reasons: ['forced_outside', 'shoot_gone'] },
    ],
    [
      'reports a leak if our force may have landed unseen',
      [ABSENT, COMMITTED, intent('force')],
      { reasons: ['listed_error_persisted', 'shoot_gone'], effects: [{ type: 'reportLeak' }] },
    ],
    [
      'gives the budget back if it is seen not to have',
      [last(), COMMITTED, intent('force')],
      { reasons: ['force_withdrawn', 'shoot_gone'], effects: [{ type: 'refund' }] },
    ],
    [
      'follows our DELETE at once if nothing held the Shoot',
      [ABSENT, NOT_RECORDED_YET, intent('delete'), { metadata: { deletionTimestamp: undefined } }],
      { reasons: ['delete_sent', 'shoot_gone'], deletion: { phase: { startedAt: at(100) } } },
    ],
    [
      "follows someone else's",
      [ABSENT, NOT_RECORDED_YET, intent('confirm')],
      { reasons: ['deleted_outside', 'shoot_gone'] },
    ],
  ]);
});
