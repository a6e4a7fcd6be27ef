import { at, decides, exactly, saying } from '../testing/scenes.js';
import {
  anError,
  ASLEEP,
  CODE,
  gardener,
  intent,
  NO_OPERATION,
  OPERATION,
  patchOf,
  READY,
  refusedForGood,
  running,
  tried,
  failure,
} from '../testing/situations.js';

const NEW_GENERATION = { metadata: { generation: 2 } };
const RECONCILING = gardener('Reconcile', 'Processing');
const arrives = (to, reason, words) => ({
  transitions: [{ to, reason, message: saying(words), evidence: { uid: 'u1' } }],
});

describe('the state of a running cluster', () => {
  const CREATING = running('provision', 'provisioning');
  decides(READY, [
    [
      'is provisioning until the first success',
      [running('provision', 'pending'), gardener('Create', 'Error')],
      { ...arrives('provisioning', 'shoot_creating', 'creating'), operation: { progress: 40 } },
    ],
    [
      'is provisioning before the Shoot has a status',
      [CREATING, { status: undefined }],
      { state: 'provisioning', operation: { progress: 0 } },
    ],
    [
      'is provisioning before it has an operation',
      [CREATING, NO_OPERATION],
      { state: 'provisioning', operation: { progress: 0 } },
    ],
    ['is provisioning while the operation has no type', [CREATING, gardener('', 'Pending')], { state: 'provisioning' }],
    [
      'is ready on success',
      [CREATING, gardener('Create', 'Succeeded'), { work: { settledGeneration: null } }],
      {
        transitions: [
          { to: 'ready', reason: 'shoot_ready', message: 'Gardener reports success.', actor: 'shootkeeper' },
        ],
        operation: { status: 'succeeded', progress: 100, error: null },
        work: { settledGeneration: 1 },
      },
    ],
    [
      'is not ready on the success of an earlier generation',
      [running('update', 'updating'), gardener('Create', 'Succeeded', 100), NEW_GENERATION],
      { state: 'updating', operation: { status: 'running', progress: 0 } },
    ],
    [
      'is failed when Gardener gives up',
      [
        CREATING,
        gardener('Create', 'Failed'),
        { status: { lastErrors: [anError(), anError({ description: 'again' })] } },
      ],
      {
        state: 'failed',
        attention: 'operation_failed',
        advice: saying('will not try again', 'retry', 'Gardener says: subnet in use'),
        transitions: [
          { reason: 'gardener_failed', message: saying('given up. subnet in use') },
          { reason: 'attention_raised' },
        ],
        operation: {
          status: 'failed',
          progress: 0,
          error: { code: 'gardener_failed', message: 'subnet in use; again', codes: [CODE] },
        },
      },
    ],
    [
      'stays open while Gardener waits to retry a rate limit',
      [
        CREATING,
        gardener('Create', 'Failed'),
        { status: { lastErrors: [anError(), anError({ codes: ['ERR_INFRA_RATE_LIMITS_EXCEEDED'] })] } },
      ],
      {
        state: 'provisioning',
        attention: null,
        operation: { status: 'running', error: { code: 'gardener_retrying' } },
      },
    ],
    [
      'is failed, though an update that gave Gardener nothing to do has succeeded',
      [running('update', 'updating'), gardener('Reconcile', 'Failed'), { work: { generationBefore: 1 } }],
      { state: 'failed', attention: 'operation_failed', operation: { status: 'succeeded' } },
    ],
    [
      'is failed, though the restore of a failed cluster has succeeded',
      [running('restore', 'failed'), gardener('Reconcile', 'Failed'), { work: { generationBefore: 1 } }],
      { state: 'failed', operation: { status: 'succeeded' } },
    ],
    [
      'fails an update on an attempt that came after it',
      [running('update', 'updating'), gardener('Reconcile', 'Failed')],
      { attention: 'operation_failed', operation: { status: 'failed' } },
    ],
    [
      'is not failed by the failure of an earlier generation',
      [running('update', 'updating'), gardener('Reconcile', 'Failed'), NEW_GENERATION],
      { state: 'updating' },
    ],
    ['is not moved by the hourly reconcile', RECONCILING, { state: 'ready', reasons: [] }],
    [
      'is not moved by it when hibernated',
      [RECONCILING, ASLEEP, { cluster: { state: 'hibernated' } }],
      { reasons: [] },
    ],
    [
      'is updating after a change from outside',
      NEW_GENERATION,
      {
        transitions: [
          { to: 'updating', reason: 'shoot_updating', message: saying('a change'), actor: 'garden', operationId: null },
        ],
      },
    ],
    [
      'is updating while Gardener recovers by itself',
      [RECONCILING, { cluster: { state: 'failed' } }],
      { state: 'updating' },
    ],
    [
      "is hibernating by the Shoot's own schedule",
      [NEW_GENERATION, { spec: ASLEEP.spec }],
      arrives('hibernating', 'shoot_hibernating', 'hibernating'),
    ],
    [
      'is hibernated once Gardener says so',
      [ASLEEP, running('hibernate', 'hibernating')],
      { ...arrives('hibernated', 'shoot_hibernated', 'hibernated'), operation: { status: 'succeeded' } },
    ],
    ['is waking', [NEW_GENERATION, { status: ASLEEP.status }], arrives('waking', 'shoot_waking', 'waking')],
    [
      'supersedes a hibernate that someone reversed',
      running('hibernate', 'hibernating'),
      { state: 'ready', operation: { status: 'superseded' } },
    ],
    [
      'supersedes a wake that someone reversed',
      [ASLEEP, running('wake', 'waking')],
      { state: 'hibernated', operation: { status: 'superseded' } },
    ],
  ]);
});

describe('an update', () => {
  const before = { spec: { purpose: 'testing' }, labels: {}, annotations: {} };
  const edit = (...paths) => ({ work: { edit: { paths, before, maybeWritten: [] } } });
  const UPDATE = [
    running('update', 'updating'),
    edit(['spec', 'purpose']),
    { cluster: { spec: { purpose: 'production' } } },
  ];
  const LABELS = [
    running('update', 'failed'),
    gardener('Reconcile', 'Failed'),
    edit(['labels', 'a']),
    { cluster: { spec: before.spec } },
  ];
  decides(
    [READY, ...UPDATE],
    [
      [
        'writes what changed, and is not done before',
        {},
        {
          state: 'updating',
          action: { step: 'edit', patch: exactly(patchOf({}, { purpose: 'production' })) },
          ...intent('edit'),
        },
      ],
      ['backs off', failure('edit'), { step: null, state: 'updating', dueAt: at(104) }],
      [
        'is sent once the Shoot has it',
        [{ spec: { purpose: 'production' } }, NEW_GENERATION],
        { step: null, work: { edit: null }, operation: { status: 'running' } },
      ],
      [
        'is not while an earlier write may still land',
        [{ spec: { purpose: 'production' } }, intent('edit')],
        { step: 'fence', state: 'updating', ...edit(['spec', 'purpose']) },
      ],
      [
        'is not given up because its fence is refused',
        [intent('edit'), tried('fence', 'invalid')],
        { attention: 'garden_refused', work: { failures: exactly({ fence: expect.anything() }) } },
      ],
      [
        'accepts the form in which the garden stores it',
        tried('edit'),
        { step: null, attention: null, work: { edit: null, asStored: [{ wanted: 'production', actual: 'testing' }] } },
      ],
      [
        'is rolled back when it is refused',
        tried('edit', 'invalid'),
        {
          attention: null,
          cluster: before,
          work: { edit: null, failures: exactly({}) },
          operation: { status: 'failed', error: { code: 'garden_refused', message: 'No.' } },
          transitions: [{ reason: 'garden_refused', message: saying('rolled back: No.') }, { to: 'ready' }],
        },
      ],
      [
        'is rolled back only as far as an earlier one that landed',
        [
          tried('edit', 'invalid'),
          { spec: { purpose: 'earlier' }, work: { edit: { maybeWritten: [['spec', 'purpose']] } } },
        ],
        { attention: null, cluster: { spec: { purpose: 'earlier' } } },
      ],
      [
        'does not fail a later operation by being refused',
        [tried('edit', 'invalid'), running('restore', 'updating')],
        { operation: { status: 'succeeded' } },
      ],
      ['of labels succeeds on a failed cluster', LABELS, { state: 'failed', operation: { status: 'succeeded' } }],
      [
        'of labels and spec does not',
        [...LABELS, edit(['labels', 'a'], ['spec', 'purpose'])],
        { operation: { status: 'failed' } },
      ],
      [
        'of labels does not end another operation',
        [...LABELS, running('restore', 'failed')],
        { operation: { status: 'failed' } },
      ],
      [
        'of labels waits for the Gardener of a cluster that is updating',
        [...LABELS, running('update', 'updating'), RECONCILING],
        { operation: { status: 'running' } },
      ],
    ],
  );
});

describe('hibernating and waking', () => {
  const power = (enabled) => ({
    action: { step: 'power', patch: exactly(patchOf({}, { hibernation: { enabled } })) },
    ...intent('power'),
  });
  const WAKE = [running('wake', 'waking'), { work: { hibernate: false } }];
  const constraint = (status, type = 'HibernationPossible') => ({ status: { constraints: [{ type, status }] } });
  const refused = (words) => ({
    operation: { status: 'failed' },
    work: { hibernate: null, retryRequested: false },
    transitions: [{ message: saying(words) }, {}],
  });
  decides(
    [READY, running('hibernate', 'hibernating'), { work: { hibernate: true } }],
    [
      ['sets the one field', {}, { ...power(true), state: 'hibernating' }],
      ['clears it', [...WAKE, ASLEEP], power(false)],
      [
        'is sent once the Shoot has it',
        [{ spec: ASLEEP.spec }, NEW_GENERATION],
        { step: null, work: { hibernate: null } },
      ],
      [
        'is not while the opposite write may still land',
        [...WAKE, intent('power')],
        { step: 'fence', state: 'waking', work: { hibernate: false } },
      ],
      [
        'fails when hibernation is refused',
        [refusedForGood('power'), constraint('False')],
        refused('to hibernate it: No.'),
      ],
      ['fails when waking is refused', [...WAKE, ASLEEP, refusedForGood('power')], refused('to wake it: No.')],
      [
        "waits out Gardener's health check",
        [refusedForGood('power'), constraint('Progressing')],
        {
          step: null,
          attention: null,
          operation: { status: 'running' },
          work: { failures: { power: { since: at(100) } } },
        },
      ],
      [
        'does not wait for other constraints',
        [refusedForGood('power'), constraint('Progressing', 'Other')],
        { operation: { status: 'failed' } },
      ],
      [
        'takes a retry that waited for it along',
        [refusedForGood('power'), gardener('Reconcile', 'Failed'), { work: { retryRequested: true } }],
        { step: null, state: 'failed' },
      ],
      [
        'does not wait after a 422',
        [tried('power', 'invalid'), constraint('Progressing')],
        { operation: { status: 'failed' } },
      ],
      ['is tried during a health check', constraint('Progressing'), { step: 'power' }],
    ],
  );
});

describe('the retry of a failed cluster', () => {
  decides(
    [READY, running('update', 'updating'), gardener('Reconcile', 'Failed'), { work: { retryRequested: true } }],
    [
      [
        'sets the operation',
        {},
        {
          state: 'updating',
          action: { step: 'retry', patch: exactly(patchOf({ annotations: { [OPERATION]: 'retry' } })) },
        },
      ],
      ['is not sent unasked', { work: { retryRequested: false } }, { step: null, state: 'failed' }],
      ['sets it again if the garden dropped it', tried('retry'), { step: 'retry', work: { retryRequested: true } }],
      [
        'is needless once the generation has gone up',
        [NEW_GENERATION, failure('retry')],
        { step: null, work: { retryRequested: false } },
      ],
      [
        'waits for a change that will raise it',
        [{ work: { hibernate: true } }, failure('power')],
        { step: null, work: { retryRequested: true } },
      ],
    ],
  );
});

describe('drift', () => {
  decides(READY, [
    [
      'is reported with the difference, and not reverted',
      { spec: { purpose: 'other' } },
      {
        step: null,
        attention: 'drift',
        advice: saying('spec.purpose is "other", not "testing"', 'Update the cluster'),
        work: { drift: [{ path: ['spec', 'purpose'] }] },
        transitions: [{ evidence: { drift: [{ path: 'spec.purpose', wanted: 'testing', actual: 'other' }] } }],
      },
    ],
    [
      'is forgotten when it is gone',
      { work: { drift: [{ path: ['spec', 'purpose'] }] } },
      { attention: null, work: { drift: [] } },
    ],
  ]);
});
