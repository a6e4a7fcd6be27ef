import { at, decides, exactly, saying } from '../testing/scenes.js';
import {
  anError,
  ASLEEP,
  CONFIRM,
  DOOMED,
  gardener,
  GRACE,
  HELD,
  intent,
  patchOf,
  paused,
  PENDING,
  READY,
  refusedForGood,
  RETAINED,
  RETIRING,
  running,
  SCHEDULES,
  tried,
  failure,
  WEBHOOKS,
} from '../testing/situations.js';

const HIBERNATING = [{ spec: { hibernation: { enabled: true } } }, gardener('Reconcile', 'Processing')];
const RETIRE = { step: 'retire', patch: exactly(patchOf({}, { hibernation: { enabled: true, schedules: null } })) };
const notHibernated = (cause) => ({
  state: 'retiring',
  attention: 'hibernation_failed',
  advice: saying('not hibernated', at(86_400), 'purge', cause),
});

describe('retiring', () => {
  decides(RETIRING, [
    [
      'hibernates the cluster, suspends its schedules and counts the deletion',
      { spec: { hibernation: { schedules: SCHEDULES } }, operation: { status: 'pending' } },
      {
        action: RETIRE,
        reasons: [],
        operation: { status: 'running' },
        effects: [{ type: 'spend', budget: 'deletions' }],
        deletion: { nextStep: { action: 'hibernate', at: null } },
        work: { ...intent('retire').work, undo: exactly({ hibernation: { schedules: SCHEDULES } }) },
      },
    ],
    [
      'suspends the schedules of one that is asleep',
      [ASLEEP, { spec: { hibernation: { schedules: SCHEDULES } } }],
      { action: RETIRE },
    ],
    [
      'writes nothing to one that stays asleep, but remembers that it was',
      ASLEEP,
      { state: 'retained', step: null, effects: [], work: { undo: { hibernation: { enabled: true } } } },
    ],
    [
      'waits for Gardener',
      HIBERNATING,
      { state: 'retiring', step: null, attention: null, deletion: { nextStep: { action: 'delete', at: at(86_400) } } },
    ],
    ['does not take an earlier success for it', { spec: ASLEEP.spec }, { state: 'retiring' }],
    [
      'does not take a wake that is being reversed for it',
      [ASLEEP, { metadata: { generation: 2 } }],
      { state: 'retiring' },
    ],
    [
      'waits for a Shoot with no status',
      { spec: ASLEEP.spec, status: undefined },
      { state: 'retiring', attention: null },
    ],
    [
      'ends when the cluster is hibernated',
      ASLEEP,
      {
        dueAt: at(86_400),
        transitions: [{ to: 'retained', reason: 'retained', message: saying(at(86_400)), evidence: { uid: 'u1' } }],
      },
    ],
    ['waits for a hold', HELD, { step: null, attention: 'on_hold' }],
    ['waits for a pause of deletions', paused('deletions'), { step: null, attention: 'paused' }],
  ]);
});

describe('a hibernation that fails', () => {
  const HEALTH_CHECK = { status: { constraints: [{ type: 'HibernationPossible', status: 'Progressing' }] } };
  const RETRY = [...HIBERNATING, gardener('Reconcile', 'Failed'), { work: { retryRequested: true } }];
  decides(RETIRING, [
    ['is reported when the garden refuses it', refusedForGood('retire'), { ...notHibernated('No.'), dueAt: at(200) }],
    [
      'is not while Gardener has only to check its health',
      [refusedForGood('retire'), HEALTH_CHECK],
      { attention: null },
    ],
    ['is not during a short outage', failure('retire'), { attention: null, dueAt: at(104) }],
    ['is during a long one', [failure('retire', { retryAt: at(7204) }), { now: 7200 }], notHibernated('No.')],
    ['is when Gardener gives up', [...HIBERNATING, gardener('Reconcile', 'Failed')], notHibernated('At work.')],
    [
      'is not for an error that Gardener may get past',
      [...HIBERNATING, { status: { lastErrors: [anError()] } }],
      { attention: null, dueAt: at(1200) },
    ],
    [
      'stays while Gardener retries',
      [...HIBERNATING, { cluster: { attention: { reason: 'hibernation_failed', since: at(50) } } }],
      { attention: 'hibernation_failed', reasons: [] },
    ],
    [
      'is when the errors last',
      [...HIBERNATING, { now: 1200, status: { lastErrors: [anError()] } }],
      notHibernated('subnet in use'),
    ],
    [
      'is not for an error from before',
      [...HIBERNATING, { metadata: { generation: 2 }, status: { lastErrors: [anError()] } }],
      { attention: null },
    ],
    ['is when it never ends', [...HIBERNATING, { now: 7200 }], notHibernated('At work.')],
    ["is retried at an admin's word", RETRY, { step: 'retry' }],
    ['is during a pause of deletions', [...RETRY, paused('deletions')], { step: 'retry' }],
    ['is not during a hold', [...RETRY, HELD], { step: null, attention: 'on_hold' }],
    ['does not stop the clock', [refusedForGood('retire'), { now: 86_400 }], { state: 'deleting', step: 'confirm' }],
  ]);
});

describe('a retained cluster', () => {
  decides(RETAINED, [
    [
      'is kept until the last moment, and is never overdue',
      { now: 86_399 },
      { state: 'retained', step: null, reasons: [], attention: null, dueAt: at(86_400) },
    ],
    ['needs nobody for a hold that stops nothing yet', HELD, { attention: null }],
    [
      'is deleted when retention ends',
      { now: 86_400 },
      {
        state: 'deleting',
        step: 'confirm',
        effects: [],
        operation: { progressedAt: at(86_400) },
        transitions: [{ reason: 'retention_over', message: saying(at(86_400)) }],
      },
    ],
    [
      'leaves retention once',
      { now: 86_400, cluster: { state: 'deleting' }, deletion: { phase: { kind: 'unsent' } } },
      { step: 'confirm', reasons: [] },
    ],
    ['outlasts retention during a hold', [HELD, { now: 86_400 }], { state: 'retained', attention: 'on_hold' }],
    ['outlasts it during a pause', [paused('deletions'), { now: 86_400 }], { state: 'retained', attention: 'paused' }],
    [
      'is hibernated again if someone wakes it, and still comes back as it first was',
      { spec: { hibernation: { enabled: false } } },
      {
        action: RETIRE,
        effects: [],
        operation: { progressedAt: at(100) },
        work: { undo: { hibernation: null } },
        transitions: [
          { to: 'retiring', reason: 'woken_during_retention', actor: 'garden', message: saying('hibernated again') },
        ],
      },
    ],
  ]);
});

describe('undoing a deletion', () => {
  const undo = (undo) => ({ work: { undo } });
  const patch = (annotations, spec) => ({
    action: { step: 'undo', patch: exactly(patchOf({ annotations }, spec)) },
    reasons: [],
  });
  decides(
    [READY, ASLEEP, running('restore', 'waking')],
    [
      [
        'wakes the cluster and brings its schedules back',
        undo({ hibernation: { schedules: SCHEDULES } }),
        patch({}, { hibernation: { enabled: null, schedules: SCHEDULES } }),
      ],
      ['removes a hibernation that was not there', undo({ hibernation: null }), patch({}, { hibernation: null })],
      [
        'puts back one that someone removed',
        [undo({ hibernation: { enabled: true } }), { spec: { hibernation: undefined } }],
        patch({}, { hibernation: { enabled: true } }),
      ],
      [
        'puts back the annotations that differ',
        [
          undo({ annotations: { [CONFIRM]: null, [WEBHOOKS]: '9000', [GRACE]: null } }),
          { metadata: { annotations: { [CONFIRM]: 'true', [WEBHOOKS]: '60' } } },
        ],
        patch({ [CONFIRM]: null, [WEBHOOKS]: '9000' }, {}),
      ],
      [
        'leaves a cluster hibernated that was so before',
        undo({ hibernation: { enabled: true } }),
        { step: null, state: 'hibernated', work: { undo: null }, operation: { status: 'succeeded' } },
      ],
      [
        "ends with the garden's reply",
        [undo({ hibernation: null }), tried('undo')],
        { step: null, work: { undo: null } },
      ],
      [
        'first stops a write of the deletion from landing later',
        [undo({ hibernation: { enabled: true } }), intent('retire')],
        { step: 'fence', reasons: [], work: { undo: { hibernation: { enabled: true } } } },
      ],
      [
        'comes before newer requests',
        [undo({ hibernation: null }), failure('undo'), { work: { hibernate: true } }],
        { step: null, work: { hibernate: true } },
      ],
    ],
  );
});

describe('expiry', () => {
  decides(
    [READY, { cluster: { expiresAt: at(100) } }],
    [
      ['waits for its time', { now: 99 }, { state: 'ready', dueAt: at(100) }],
      [
        'starts a deletion then',
        {},
        {
          state: 'deleting',
          step: 'confirm',
          transitions: [{ reason: 'expired', actor: 'shootkeeper', message: saying(at(100)) }],
        },
      ],
      [
        'includes retention, counted from when it is noticed',
        { now: 500, policy: { retentionSeconds: 60 } },
        { state: 'retiring', deletion: { purgeAt: at(560) } },
      ],
      ['spares a protected cluster', { cluster: { deletionProtection: true } }, { state: 'ready', dueAt: null }],
      ['waits for a pause of deletions', paused('deletions'), { state: 'ready', attention: 'paused' }],
      ['waits when the budget is spent', paused('deletions', 'deletions'), { state: 'ready', attention: 'paused' }],
      ['happens once', [DOOMED, { cluster: { expiresAt: at(0) } }], { reasons: [] }],
      [
        'ends a cluster that has no Shoot',
        [PENDING, { cluster: { expiresAt: at(0) }, observed: { kind: 'absent' } }],
        { reasons: ['expired', 'never_created'] },
      ],
    ],
  );
});
