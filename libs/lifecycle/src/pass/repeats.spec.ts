import { at, decides, exactly, saying } from '../testing/scenes.js';
import { CONFIRM, DELETING, DOOMED, OUR_LABELS, READY, RELEASED, tried } from '../testing/situations.js';

const repeated = (step, count, changes = {}) => ({
  work: { repeats: { [step]: { count, at: at(99), sent: 'patch', conflict: null, tookEffect: false, ...changes } } },
});
const patched = (step, kind) => [tried(step, kind), { attempt: { action: { verb: 'patch', patch: { a: 'b' } } } }];
const UNLABELLED = { metadata: { labels: undefined } };

describe('a write that changes nothing', () => {
  decides(
    [READY, UNLABELLED],
    [
      [
        'goes out again at once after a conflict or two',
        [repeated('mark', 1), ...patched('mark', 'conflict')],
        { step: 'mark' },
      ],
      [
        'backs off after the third',
        [repeated('mark', 2), ...patched('mark', 'conflict')],
        { step: null, attention: null, dueAt: at(101) },
      ],
      ['backs off further', [repeated('mark', 5), ...patched('mark', 'conflict')], { attention: null, dueAt: at(108) }],
      [
        'asks for a person after the seventh, with what was sent and what came back',
        [repeated('mark', 6), ...patched('mark', 'conflict')],
        {
          attention: 'no_progress',
          advice: saying('"mark"', '7 times', 'patch {"a":"b"}', 'Gardener says: No.'),
          transitions: [{ evidence: { step: 'mark', count: 7, sent: 'patch {"a":"b"}', answer: 'No.' } }],
        },
      ],
      [
        'does so too if the garden accepts it and drops it',
        [repeated('mark', 6), ...patched('mark', 'done')],
        { attention: 'no_progress', advice: saying('did not store it') },
      ],
      [
        'is tried every three minutes in the end',
        [repeated('mark', 5000), ...patched('mark', 'conflict')],
        { dueAt: at(280) },
      ],
      [
        'goes out again when its time has come',
        [repeated('mark', 7), { now: 115 }],
        { step: 'mark', attention: 'no_progress' },
      ],
      [
        'asks for a person after a release too',
        [RELEASED, { work: { releasing: true } }, repeated('release', 7)],
        { state: 'released', attention: 'no_progress' },
      ],
    ],
  );
});

describe('a write that took effect', () => {
  const had = { cluster: { attention: { reason: 'no_progress', since: at(5) } } };
  const undone = (count) => repeated('mark', count, { tookEffect: true });
  decides(
    [READY, { metadata: { labels: OUR_LABELS } }],
    [
      [
        'ends the attention at once',
        [had, repeated('mark', 9), ...patched('mark', 'done')],
        { attention: null, dueAt: null, work: { repeats: { mark: { count: 1 } } } },
      ],
      [
        'is counted each time that something undoes it',
        [undone(3), ...patched('mark', 'done')],
        { attention: null, work: { repeats: { mark: { count: 4 } } } },
      ],
      [
        'keeps the attention between those times',
        [had, undone(7)],
        { reasons: [], advice: saying('something undid it'), dueAt: at(3699) },
      ],
      [
        'is forgotten when it has stayed for an hour',
        [had, undone(7), { now: 3699 }],
        { attention: null, work: { repeats: exactly({}) } },
      ],
      ['is forgotten at once if a caller asked for it', [repeated('edit', 1)], { work: { repeats: exactly({}) } }],
    ],
  );
});

describe('grace annotations that will not stick', () => {
  const CONFIRMED_ONLY = { metadata: { annotations: { [CONFIRM]: 'true' } } };
  const SKIPPED = { reasons: ['grace_annotations_skipped'], attention: null };
  decides(DOOMED, [
    ['are written three times', [CONFIRMED_ONLY, repeated('confirm', 2)], { step: 'confirm', reasons: [] }],
    ['then do not keep the DELETE back', [CONFIRMED_ONLY, repeated('confirm', 3)], { ...SKIPPED, step: 'delete' }],
    [
      'nor do conflicts that last',
      [CONFIRMED_ONLY, repeated('confirm', 7, { conflict: 'No.' })],
      { ...SKIPPED, step: 'delete' },
    ],
    [
      'are not given up for a few conflicts',
      [CONFIRMED_ONLY, repeated('confirm', 6, { conflict: 'No.' })],
      { step: null, reasons: [] },
    ],
    [
      'are given up during the deletion too',
      [DELETING, { deletion: { gracePeriodSeconds: 9000 } }, repeated('grace', 3)],
      { ...SKIPPED, step: null },
    ],
    [
      'but the confirmation never is',
      [{ deletion: { skipsGraceAnnotations: true } }, repeated('confirm', 7)],
      { step: null, attention: 'no_progress' },
    ],
  ]);
});
