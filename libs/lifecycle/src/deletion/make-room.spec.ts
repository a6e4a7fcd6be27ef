import { OUR_PREFIX } from '../model/marks.js';
import { annotationBytes, annotationsInTheWay } from '../spec/annotation-room.js';
import { noteEvictions, withRoom } from './make-room.js';

/** What Kubernetes allows, less what Gardener may add. */
const ROOM = 256 * 1024 - 2048;
const text = (length) => 'x'.repeat(length);

it('counts the bytes of keys and values, but not of removals', () => {
  expect(annotationBytes({ ab: 'é', c: null, d: '' })).toBe(5);
});

it.each([
  ['fit exactly', { a: text(ROOM - 1) }, []],
  ['are a byte too long', { a: text(9), b: text(ROOM - 20), c: text(9) }, ['b']],
  ['are ours', { [`${OUR_PREFIX}a`]: text(ROOM), a: '', b: 'x' }, ['b', 'a']],
  ['fit exactly without the largest', { a: text(ROOM - 1), b: text(ROOM) }, ['b']],
])('picks the fewest annotations to remove when they %s', (_case, annotations, keys) => {
  expect(annotationsInTheWay(annotations)).toEqual(keys);
});

it('removes them in the write that needs the room, and in no other', () => {
  const full = { metadata: { annotations: { a: text(ROOM - 1) } } };
  const request = { verb: 'patch', patch: { metadata: { uid: 'u', annotations: { b: '' } } } };
  expect(withRoom(request, full)).toEqual({
    verb: 'patch',
    evicted: ['a'],
    patch: { metadata: { uid: 'u', annotations: { a: null, b: '' } } },
  });
  expect(withRoom(request, { metadata: {} })).toBe(request);
  for (const other of [{ verb: 'delete' }, { verb: 'patch', patch: {} }]) expect(withRoom(other, full)).toBe(other);
});

it('records the removal once it has been made', () => {
  const notes = [];
  const action = { verb: 'patch', evicted: ['a', 'b'] };
  for (const kind of ['failed', 'done'])
    noteEvictions({ note: (entry) => notes.push(entry) }, { action, outcome: { kind } });
  expect(notes).toEqual([
    {
      reason: 'annotations_removed',
      message: expect.stringContaining('removed: a, b.'),
      evidence: { keys: ['a', 'b'] },
    },
  ]);
});
