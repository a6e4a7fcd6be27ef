import { at, decides, exactly, saying } from '../testing/scenes.js';
import {
  ASLEEP,
  ATTEMPT,
  BEING_DELETED,
  CONFIRM,
  DELETED,
  ID_LABEL,
  intent,
  patchOf,
  paused,
  RELEASED,
  SCHEDULES,
  failure,
  tried,
} from '../testing/situations.js';

describe('a Shoot that appears after its cluster was deleted', () => {
  const LATE = {
    fresh: true,
    policy: { retentionSeconds: 60 },
    work: { createAttempts: 2, landedAttempts: [1] },
    metadata: { uid: 'u2', deletionTimestamp: undefined, annotations: { [ATTEMPT]: '2', [CONFIRM]: undefined } },
    recorded: { metadata: { uid: 'u1' } },
  };
  const attempt = (number) => ({ metadata: { annotations: { [ATTEMPT]: number } } });
  const LEFT_ALONE = { state: 'deleted', step: null, reasons: [] };
  decides(
    [DELETED, LATE],
    [
      [
        'is deleted too, with no retention and no second count',
        {},
        {
          step: 'confirm',
          effects: [],
          work: { landedAttempts: [1, 2] },
          cluster: { closedAt: at(90), shoot: { metadata: { uid: 'u2' } } },
          transitions: [
            {
              from: 'deleted',
              to: 'deleting',
              reason: 'late_create',
              message: saying('thought lost'),
              evidence: { uid: 'u2' },
            },
          ],
        },
      ],
      ['is deleted if the cluster never had one', [attempt(undefined), { recorded: null }], { state: 'deleting' }],
      [
        'is read first',
        { fresh: false },
        { state: 'deleted', step: 'read', cluster: { shoot: { metadata: { uid: 'u1' } } } },
      ],
      ['is left alone if it is a copy of one that landed', attempt('1'), LEFT_ALONE],
      ['is left alone if we never sent it', attempt('3'), LEFT_ALONE],
      ['is left alone without our label', { metadata: { labels: undefined } }, LEFT_ALONE],
      ['is only an echo if it has the old uid', { metadata: { uid: 'u1' } }, LEFT_ALONE],
      ['is not looked for', { observed: { kind: 'unknown' } }, { ...LEFT_ALONE, dueAt: null }],
    ],
  );
});

describe('a released cluster', () => {
  const BARE = { metadata: { labels: undefined, finalizers: ['gardener'] } };
  const DONE = { step: null, reasons: [], dueAt: null, work: { releasing: false, undo: null, intent: null } };
  const UNDO = [ASLEEP, { work: { undo: { hibernation: { schedules: SCHEDULES } } } }];
  const FINISHED = { work: { releasing: false } };
  const APPLIED_FOR = 'shootkeeper.dev/applied-for';
  const appliedFor = (id) => [
    FINISHED,
    { metadata: { labels: undefined } },
    { metadata: { labels: { [APPLIED_FOR]: id } } },
  ];
  const ANOTHER_UID = { metadata: { uid: 'u2' }, recorded: { metadata: { uid: 'u1' } } };
  decides(
    [RELEASED, { work: { releasing: true } }],
    [
      [
        "loses our marks, and nobody else's",
        { metadata: { labels: { a: 'b' }, annotations: { [ATTEMPT]: '1', c: 'd' } } },
        {
          work: { releasing: true },
          action: {
            step: 'release',
            patch: exactly(
              patchOf({
                labels: { [ID_LABEL]: null, 'shootkeeper.dev/installation': null },
                annotations: { [ATTEMPT]: null },
                finalizers: ['gardener'],
              }),
            ),
          },
        },
      ],
      ['loses our labels if it has no finalizer', { metadata: { finalizers: [] } }, { step: 'release' }],
      ['loses our finalizer if it has no labels', { metadata: { labels: undefined } }, { step: 'release' }],
      ['is then left alone', BARE, DONE],
      ['gets its schedules back first', UNDO, { step: 'undo' }],
      [
        'keeps our marks until it has',
        [...UNDO, failure('undo')],
        { step: null, dueAt: at(104), work: { releasing: true } },
      ],
      ['does not once its spec is frozen', [...UNDO, BEING_DELETED], { step: 'release' }],
      [
        'records what it put them back on',
        [...UNDO, { recorded: { metadata: { resourceVersion: '9' } } }],
        { cluster: { shoot: { metadata: { resourceVersion: '10' } } } },
      ],
      [
        'is first made safe from a write on its way',
        [BARE, intent('retire')],
        { step: 'fence', work: { releasing: true } },
      ],
      ['is not judged on an older view', { recorded: { metadata: { resourceVersion: '11' } } }, { step: 'read' }],
      ['is not judged on a missing cache entry', { observed: { kind: 'unknown' } }, { step: 'read' }],
      ['is not judged on another Shoot in the cache', ANOTHER_UID, { step: 'read' }],
      ['leaves another Shoot alone', [ANOTHER_UID, { fresh: true }], DONE],
      [
        'leaves its Shoot to a cluster that has adopted it',
        { fresh: true, metadata: { labels: { [ID_LABEL]: 'c2' } } },
        DONE,
      ],
      ['has nothing to do if the Shoot is gone', [...UNDO, intent('retire'), { observed: { kind: 'absent' } }], DONE],
      [
        'waits for a pause of everything, and needs nobody',
        paused('all'),
        { step: null, attention: null, dueAt: at(130) },
      ],
      ['is not read again once it is clean', [FINISHED, { observed: { kind: 'unknown' } }], DONE],
      ['does not touch an unlabelled Shoot afterwards', [FINISHED, { metadata: { labels: undefined } }], DONE],
      [
        'loses our finalizer again if a stalled apply puts it back',
        appliedFor('c1'),
        {
          action: {
            patch: exactly(patchOf({ labels: { [APPLIED_FOR]: null }, annotations: {}, finalizers: ['gardener'] })),
          },
        },
      ],
      ["leaves another cluster's apply to that cluster", appliedFor('c2'), DONE],
      [
        'leaves its stalled apply to a cluster that has adopted the Shoot',
        [...appliedFor('c1'), { metadata: { labels: { [ID_LABEL]: 'c2' } } }],
        DONE,
      ],
      ["leaves a copy of the Shoot with that apply's label alone", [...appliedFor('c1'), ANOTHER_UID], DONE],
      [
        'clears a first create that lands afterwards',
        [FINISHED, { recorded: null }],
        { step: 'release', cluster: { shoot: null } },
      ],
      [
        'reads that Shoot again after a conflict, and counts the conflict',
        [FINISHED, { recorded: null, observed: { kind: 'unknown' } }, tried('release', 'conflict')],
        { step: 'read', work: { repeats: { release: { count: 1 } } } },
      ],
      ['is not reopened by one', [FINISHED, { recorded: null, fresh: true }], { state: 'released', reasons: [] }],
      [
        'clears a second one',
        [FINISHED, ANOTHER_UID, { work: { createAttempts: 2 }, metadata: { annotations: { [ATTEMPT]: '2' } } }],
        { step: 'release' },
      ],
    ],
  );
});
