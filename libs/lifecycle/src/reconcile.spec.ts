import { at, decides, exactly, saying, shootOf } from './testing/scenes.js';
import {
  ATTEMPT,
  DOOMED,
  gardener,
  ID_LABEL,
  intent,
  OUR_LABELS,
  OURS,
  paused,
  PENDING,
  READY,
  tried,
  failure,
} from './testing/situations.js';
import { observedAfter } from './model/garden-request.js';

const UNKNOWN = { observed: { kind: 'unknown' } };
const ABSENT = { observed: { kind: 'absent' } };
const ANOTHER_UID = { metadata: { uid: 'u2' }, recorded: { metadata: { uid: 'u1' } } };
const LOOKS_AGAIN = { action: exactly({ step: 'read', verb: 'read' }), reasons: [], dueAt: at(100) };

describe('what counts as an observation', () => {
  const version = (resourceVersion) => [
    gardener('Reconcile', 'Failed'),
    { metadata: { resourceVersion }, recorded: { metadata: { resourceVersion: '20' } } },
  ];
  decides(READY, [
    ['a repeat changes nothing', {}, { step: null, reasons: [], dueAt: null, cluster: { updatedAt: at(0) } }],
    ['a missing cache entry proves nothing', [UNKNOWN, { work: { createAttempts: 0 } }], LOOKS_AGAIN],
    ['another uid in the cache proves nothing', ANOTHER_UID, LOOKS_AGAIN],
    [
      'another uid from the garden means that ours is gone',
      [ANOTHER_UID, { fresh: true }],
      { state: 'deleted', step: null, reasons: ['deleted_outside', 'shoot_gone'] },
    ],
    ['so does a NotFound', ABSENT, { state: 'deleted', deletion: { requestedBy: 'garden' } }],
    ['an older version moves nothing', version('19'), LOOKS_AGAIN],
    ['nor does one with fewer digits', version('9'), LOOKS_AGAIN],
    [
      'a newer one does',
      version('21'),
      { state: 'failed', cluster: { shoot: { metadata: { resourceVersion: '21' } } } },
    ],
    ['so does one with more digits', version('100'), { state: 'failed' }],
    [
      'so does an older one that a restored garden gives just now',
      [...version('9'), { fresh: true }],
      { state: 'failed' },
    ],
    ['a read goes out during a pause of everything', [UNKNOWN, paused('all'), intent('delete')], { step: 'read' }],
    [
      'a failed read keeps attention, and the backoff of every step',
      [
        UNKNOWN,
        failure('read'),
        failure('grace'),
        { cluster: { attention: { reason: 'drift', summary: 'Look.', actions: [], since: at(5) } } },
      ],
      {
        reasons: [],
        dueAt: at(104),
        cluster: { attention: { reason: 'drift', summary: 'Look.', actions: [], since: at(5) } },
        work: { failures: { read: { attempts: 1 }, grace: { attempts: 1 } } },
      },
    ],
    ['a failed read raises no attention by itself', [UNKNOWN, failure('read')], { step: null, attention: null }],
    [
      "another installation's label ends our part",
      { metadata: { labels: { 'shootkeeper.dev/installation': 'there' } } },
      {
        step: null,
        transitions: [
          {
            to: 'released',
            reason: 'taken_over',
            actor: 'garden',
            message: saying('another shootkeeper installation'),
          },
        ],
      },
    ],
  ]);

  const before = { kind: 'present', shoot: shootOf(READY), fresh: true };
  it.each([
    ['a reply is what it shows', { kind: 'done', observed: { kind: 'absent' } }, before, { kind: 'absent' }],
    ['a conflict voids what was known', { kind: 'conflict' }, before, { kind: 'unknown' }],
    ['a failure leaves it, no longer fresh', { kind: 'unavailable' }, before, { ...before, fresh: false }],
    ['a failure leaves an absence', { kind: 'forbidden' }, { kind: 'absent' }, { kind: 'absent' }],
  ])('%s', (_name, outcome, known, expected) => {
    expect(observedAfter({ outcome }, known)).toEqual(expected);
  });
});

describe('creation', () => {
  const manifest = (metadata) =>
    exactly({
      apiVersion: 'core.gardener.cloud/v1beta1',
      kind: 'Shoot',
      metadata: {
        name: 'web',
        namespace: 'garden-dev',
        labels: OUR_LABELS,
        annotations: { [ATTEMPT]: '1' },
        ...metadata,
      },
      spec: { purpose: 'testing' },
    });
  const SENT = { work: { createAttempts: 1 } };
  const LANDED = [SENT, { status: undefined, metadata: { annotations: { [ATTEMPT]: '1' } } }];
  const STRANGER = { fresh: true, metadata: { labels: { [ID_LABEL]: 'c2' } } };
  const EDITED = {
    work: { edit: { paths: [['spec', 'purpose']], before: {}, maybeWritten: [] } },
    spec: { purpose: 'other' },
  };
  decides(PENDING, [
    [
      'sends the Shoot with our marks, without asking first',
      [UNKNOWN, { cluster: { labels: { a: 'b' }, annotations: { c: 'd' } } }],
      {
        action: {
          step: 'create',
          verb: 'create',
          manifest: manifest({
            labels: { ...OUR_LABELS, a: 'b' },
            annotations: { [ATTEMPT]: '1', c: 'd' },
            finalizers: [OURS],
          }),
        },
        operation: { status: 'running' },
        work: { createAttempts: 1 },
      },
    ],
    [
      'leaves the finalizer to server-side apply',
      [UNKNOWN, { finalizer: { strategy: 'apply' } }],
      { action: { manifest: manifest({}) } },
    ],
    ['looks before it sends a second time', [UNKNOWN, SENT], LOOKS_AGAIN],
    ['looks again after a failed look', [UNKNOWN, tried('read', 'unavailable')], { step: null, dueAt: at(100.25) }],
    [
      'numbers each attempt',
      [ABSENT, SENT],
      { action: { manifest: { metadata: { annotations: { [ATTEMPT]: '2' } } } } },
    ],
    [
      'waits for a pause of everything',
      [UNKNOWN, paused('all')],
      { step: null, attention: 'paused', dueAt: at(130), work: { createAttempts: 0 } },
    ],
    [
      'takes the Shoot with our label as ours',
      LANDED,
      { state: 'provisioning', cluster: { shoot: { metadata: { uid: 'u1' } } }, work: { landedAttempts: [1] } },
    ],
    ['takes one that has lost its number', SENT, { state: 'ready', work: { landedAttempts: [] } }],
    [
      'sees no drift in what the garden made of our spec',
      [...LANDED, { spec: { purpose: undefined } }],
      { attention: null },
    ],
    ['writes a change that came while the create was on its way', [...LANDED, EDITED], { step: 'edit' }],
    ['does not if the create carried it', [...LANDED, EDITED, tried('create')], { step: null, work: { edit: null } }],
    [
      "fails on someone else's Shoot",
      STRANGER,
      {
        state: 'failed',
        step: null,
        reasons: ['name_taken', 'attention_raised'],
        advice: saying('could not be created', 'garden-dev/web'),
        operation: { status: 'failed', error: { code: 'name_taken', message: saying('garden-dev/web'), codes: [] } },
      },
    ],
    [
      "fails on another installation's, whatever id it has",
      { fresh: true, metadata: { labels: { 'shootkeeper.dev/installation': 'there' } } },
      { reasons: ['name_taken', 'attention_raised'] },
    ],
    ['fails once', [STRANGER, { cluster: { state: 'failed' } }], { reasons: ['attention_raised'], step: null }],
    [
      "fails at once on a 422, with Gardener's message",
      [ABSENT, tried('create', 'invalid')],
      {
        state: 'failed',
        step: null,
        transitions: [{ reason: 'garden_refused', message: 'No.' }, { evidence: { attention: 'operation_failed' } }],
        operation: { status: 'failed', error: { message: 'No.' } },
      },
    ],
    [
      "asks for a person within a minute on a 500 that lasts, with Gardener's message",
      [
        ABSENT,
        failure('create', { since: at(70), isServerError: true }),
        tried('create', 'unavailable', { status: 500 }),
      ],
      {
        state: 'pending',
        attention: 'garden_refused',
        advice: saying('Gardener says: No.'),
        operation: { error: { code: 'garden_refused' } },
      },
    ],
    [
      'takes the reply to its create as ours, though a webhook has dropped the label',
      [...LANDED, tried('create'), { fresh: true, metadata: { labels: undefined } }],
      { state: 'provisioning', step: 'mark' },
    ],
    [
      'is patient with a 403',
      [ABSENT, tried('create', 'forbidden')],
      { state: 'pending', operation: { status: 'pending', error: { code: 'garden_refused' } } },
    ],
    [
      'ends at once when the cluster is deleted first',
      [DOOMED, UNKNOWN, { work: { createAttempts: 0 } }],
      { step: null, transitions: [{ to: 'deleted', reason: 'never_created', message: saying('no Shoot') }] },
    ],
    ['makes sure first if a create was sent', [DOOMED, UNKNOWN], LOOKS_AGAIN],
    ["never deletes someone else's Shoot", [DOOMED, STRANGER], { state: 'deleted', step: null }],
  ]);
});
