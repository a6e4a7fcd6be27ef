import { answers, at, exactly, saying } from '../testing/scenes.js';
import {
  ASLEEP,
  DELETING,
  gardener,
  intent,
  PENDING,
  READY,
  RELEASED,
  RETAINED,
  running,
} from '../testing/situations.js';
import { requestPower, requestRetry } from './running.js';
import { requestOperation, requestUpdate } from './update.js';

const invalid = (...words) => ({ refused: 'invalid_state', message: saying(...words) });
const FAILED = { cluster: { state: 'failed' }, operation: { status: 'failed' } };
const UNCHANGED = { reasons: [], operation: { id: 'o1' } };

describe('PATCH', () => {
  const PURPOSE = { request: { spec: { purpose: 'production' } } };
  const LABEL = { request: { labels: { a: 'b' } } };
  const UNSENT = {
    work: {
      edit: {
        paths: [
          ['labels', 'x'],
          ['spec', 'purpose'],
        ],
        before: { spec: { purpose: 'first' } },
        maybeWritten: [['labels', 'x']],
      },
    },
  };
  answers(READY, ({ cluster, moment }, request) => requestUpdate(cluster, request, 'platform', moment), [
    [
      'of the spec starts an update',
      PURPOSE,
      {
        cluster: { spec: { purpose: 'production' } },
        operation: { type: 'update' },
        work: {
          edit: exactly({
            paths: [['spec', 'purpose']],
            before: { spec: { purpose: 'testing' }, labels: {}, annotations: {} },
            maybeWritten: [],
          }),
        },
        transitions: [
          {
            to: 'updating',
            reason: 'update_requested',
            actor: 'platform',
            message: saying('of spec.purpose'),
            evidence: { paths: ['spec.purpose'] },
          },
        ],
      },
    ],
    [
      'of labels and annotations leaves the state',
      [LABEL, { request: { annotations: { c: 'd' } } }],
      {
        state: 'ready',
        cluster: { labels: { a: 'b' }, annotations: { c: 'd' } },
        transitions: [{ message: saying('2 fields') }],
      },
    ],
    ['of both is an update', [LABEL, PURPOSE], { state: 'updating' }],
    [
      'that changes nothing starts nothing',
      { request: { spec: { purpose: 'testing' }, policy: 'default' } },
      UNCHANGED,
    ],
    [
      'that restates a drifted field writes it',
      {
        request: { spec: { purpose: 'testing' } },
        work: { drift: [{ path: ['spec', 'purpose'] }, { path: ['labels', 'a'] }] },
      },
      { work: { edit: { paths: [['spec', 'purpose']] } } },
    ],
    [
      'joins an edit that is unsent, and supersedes its operation',
      [PURPOSE, UNSENT, running('update', 'updating')],
      { ...UNSENT, replacedOperations: [{ status: 'superseded' }] },
    ],
    [
      'notes what an edit on its way may have written',
      [PURPOSE, UNSENT, intent('edit')],
      { work: { edit: { maybeWritten: UNSENT.work.edit.paths } } },
    ],
    [
      'notes what a create on its way may have',
      [PENDING, PURPOSE, UNSENT, { work: { createAttempts: 1 } }],
      { work: { edit: { maybeWritten: UNSENT.work.edit.paths } } },
    ],
    [
      'is part of a creation that is unsent',
      [PENDING, PURPOSE, UNSENT],
      { ...UNSENT, state: 'pending', operation: { id: 'o1' } },
    ],
    [
      'tries a refused creation again',
      [PENDING, FAILED, PURPOSE],
      { state: 'pending', operation: { id: 'new-id', type: 'provision' } },
    ],
    [
      'leaves a cluster provisioning',
      [running('provision', 'provisioning'), gardener('Create', 'Processing'), PURPOSE],
      { state: 'provisioning' },
    ],
    [
      'of settings needs no operation',
      { cluster: { expiresAt: at(500) }, request: { deletionProtection: true, expiresAt: null } },
      {
        operation: { id: 'o1' },
        cluster: { deletionProtection: true, expiresAt: null, policy: 'default' },
        transitions: [
          {
            reason: 'settings_changed',
            message: 'Deletion protection was turned on. The expiry was removed.',
            evidence: { deletionProtection: true },
          },
        ],
      },
    ],
    [
      'of the policy is possible during a deletion',
      [DELETING, { request: { policy: 'strict' } }],
      { cluster: { policy: 'strict' } },
    ],
    [
      'of protection is too late then',
      [RETAINED, { request: { policy: 'strict', deletionProtection: true } }],
      invalid('Cannot change', 'only its policy'),
    ],
    ['of the spec is refused then', [RETAINED, PURPOSE], invalid('only its policy')],
    ['is refused for a closed cluster', [RELEASED, LABEL], invalid('Cannot change', 'Only its history')],
  ]);
});

describe('a PATCH of what was never asked for, or was asked for before', () => {
  const warns = (path, words) => ({ ...UNCHANGED, work: { warnings: [{ path, message: saying(words) }] } });
  const SILENT = { ...UNCHANGED, work: { warnings: [] } };
  const SLEEP = { cluster: { spec: ASLEEP.spec }, request: { spec: ASLEEP.spec } };
  const NO_MONITORING = { request: { spec: { monitoring: null } } };
  answers(READY, ({ cluster, moment, shoot }, request) => requestUpdate(cluster, request, 'platform', moment, shoot), [
    [
      'removes a label that someone else has set',
      { metadata: { labels: { theirs: 'x' } }, request: { labels: { theirs: null } } },
      { work: { edit: { paths: [['labels', 'theirs']] } } },
    ],
    ['removes no label that is not there', { request: { labels: { theirs: null } } }, SILENT],
    [
      'warns that it leaves a field of the spec that someone else has set',
      [NO_MONITORING, { spec: { monitoring: { alerting: {} } } }],
      warns('spec.monitoring', 'is not removed'),
    ],
    ['does not warn of a field that is not there', NO_MONITORING, SILENT],
    ['warns that it does not hibernate again', SLEEP, warns('spec.hibernation.enabled', 'hibernate or wake')],
    ['does not warn if the cluster is hibernated', [SLEEP, ASLEEP], SILENT],
  ]);
});

describe('an operation', () => {
  answers(READY, ({ cluster, moment }) => requestOperation(cluster, 'rotate-ca-start', 'platform', moment), [
    ['starts an update', {}, { state: 'updating', reasons: ['operation_requested'] }],
    [
      'is refused while Gardener waits to retry a rate limit',
      [{ cluster: { state: 'updating' } }, gardener('Reconcile', 'Failed')],
      invalid('waits to retry'),
    ],
  ]);
});

describe('hibernate and wake', () => {
  const WAKE = { request: { type: 'wake' } };
  answers(READY, ({ cluster, moment }, { type = 'hibernate' }) => requestPower(cluster, type, 'platform', moment), [
    [
      'hibernate starts an operation',
      {},
      {
        work: { hibernate: true, retryRequested: false },
        operation: { type: 'hibernate' },
        transitions: [
          {
            to: 'hibernating',
            reason: 'hibernate_requested',
            message: 'Hibernation was requested.',
            actor: 'platform',
          },
        ],
      },
    ],
    [
      'wake does too',
      [ASLEEP, WAKE],
      {
        work: { hibernate: false },
        transitions: [{ to: 'waking', reason: 'wake_requested', message: 'Waking was requested.' }],
      },
    ],
    ['the state that it has changes nothing', WAKE, UNCHANGED],
    ['the state that it is heading for changes nothing', { work: { hibernate: true } }, UNCHANGED],
    ['wake reverses a hibernate that is unsent', [WAKE, { work: { hibernate: true } }], { work: { hibernate: false } }],
    [
      'hibernate outlasts a restore that is about to wake it',
      [ASLEEP, { work: { undo: { hibernation: null } } }],
      { work: { hibernate: true } },
    ],
    ['a repeat retries one that failed', [ASLEEP, FAILED], { state: 'hibernating', work: { retryRequested: true } }],
    ['need a Shoot', PENDING, invalid('Cannot hibernate', 'must have come up')],
    ['need it to have come up', gardener('Create', 'Processing'), invalid('come up')],
    ['are refused during retention', [RETAINED, WAKE], invalid('Cannot wake', 'retained')],
    ['are refused after a release', RELEASED, invalid('released')],
  ]);
});

describe('retry', () => {
  const repeats = (type, state) => ({ state, operation: { id: 'new-id', type }, work: { retryRequested: true } });
  answers([READY, FAILED], ({ cluster, moment }) => requestRetry(cluster, 'platform', moment), [
    [
      'sends a refused create again',
      { recorded: null },
      { ...repeats('provision', 'pending'), work: { retryRequested: false } },
    ],
    ['repeats a creation', gardener('Create', 'Failed'), repeats('provision', 'provisioning')],
    [
      'repeats an update',
      {},
      {
        ...repeats('update', 'updating'),
        transitions: [{ reason: 'retry_requested', message: saying('retry'), actor: 'platform' }],
      },
    ],
    ['repeats a hibernate', { spec: ASLEEP.spec }, repeats('hibernate', 'hibernating')],
    ['repeats a wake', { status: ASLEEP.status }, repeats('wake', 'waking')],
    ['needs a failure', { cluster: { state: 'ready' } }, invalid('Cannot retry', 'Only a failed')],
  ]);
});
