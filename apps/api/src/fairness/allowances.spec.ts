import { Allowances } from './allowances.js';

/** Sends `count` requests at each time, and gives how many got through at each. */
function admitted(perSecond: number, bursts: [ms: number, count: number][]) {
  const allowances = new Allowances({ perSecond, atOnce: 0 });
  return bursts.map(([ms, count]) => Array.from({ length: count }).filter(() => !allowances.spend('a', ms)).length);
}

it.each<[string, number, [number, number][], number[]]>([
  ["allows ten seconds' worth at once", 2, [[0, 30]], [20]],
  [
    'then allows the rate, however many were refused',
    2,
    [
      [0, 999],
      [499, 1],
      [500, 9],
      [1500, 9],
    ],
    [20, 0, 1, 2],
  ],
  [
    'saves up no more than that',
    2,
    [
      [0, 1],
      [3_600_000, 30],
    ],
    [1, 20],
  ],
  ['allows one request at the lowest rate', 0.01, [[0, 5]], [1]],
  ['has no limit at 0', 0, [[0, 500]], [500]],
])('%s', (_name, perSecond, bursts, expected) => {
  expect(admitted(perSecond, bursts)).toEqual(expected);
});

it('says when the next request will get through, and refuses nobody else', () => {
  const allowances = new Allowances({ perSecond: 0.1, atOnce: 0 });
  allowances.spend('a', 0);
  expect(allowances.spend('a', 2500)).toMatchObject({ retryAfterSeconds: 8 });
  expect(allowances.spend('b', 2500)).toBeNull();
  expect(allowances.spend('a', 10_500)).toBeNull();
});

it('makes room when a request ends', () => {
  const allowances = new Allowances({ perSecond: 0, atOnce: 2 });
  const [leave] = [allowances.enter('a'), allowances.enter('a')];
  expect([allowances.crowding('a')?.retryAfterSeconds, allowances.crowding('b')]).toEqual([1, null]);
  leave();
  expect(allowances.crowding('a')).toBeNull();
});
