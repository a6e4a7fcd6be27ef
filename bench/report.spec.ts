import { meetsTarget, report, type Figure } from './report.js';
import { percentile } from './statistics.js';

const hundred = Array.from({ length: 100 }, (_, index) => 100 - index);

it.each([
  [hundred, 0, 1],
  [hundred, 50, 50],
  [hundred, 99, 99],
  [hundred, 100, 100],
  [[9, 10, 2], 99, 10],
])('takes a percentile by nearest rank (%#)', (values, percent, expected) => {
  expect(percentile(values, percent)).toBe(expected);
});

it('has no percentile of nothing', () => {
  expect(() => percentile([], 99)).toThrow('Nothing was measured');
});

it.each([
  ['under', [true, false, false]],
  ['at most', [true, true, false]],
  ['at least', [false, true, true]],
] as const)('judges 1, 2 and 3 against "%s 2", and never passes NaN', (kind, expected) => {
  const verdicts = [1, 2, 3, NaN].map((value) => meetsTarget({ what: '', unit: '', value, target: [kind, 2] }));
  expect(verdicts).toEqual([...expected, false]);
});

it.each([
  [['under', 50], [20, 70, 30], /\| 70 x +\| \*\*missed\*\* \| 3 runs: 20 to 70/],
  [['at least', 0.5], [0.6, 0.4, 0.7], /\| 0\.4 x +\| \*\*missed\*\* \| 3 runs: 0\.4 to 0\.7/],
  [['at least', 0.5], [0.6, 0.7], /\| 0\.6 x +\| met /],
])('reports the worst run against %j of %j', (target, values, row) => {
  expect(report(values.map((value) => ({ what: 'Row', unit: 'x', value, target }) as Figure))).toMatch(row);
});
