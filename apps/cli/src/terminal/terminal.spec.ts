import { parseDuration } from '@app/duration';
import * as fc from 'fast-check';
import { parse } from 'yaml';
import { toYaml } from './output.js';
import { table } from './table.js';
import { harmless } from './text.js';
import { duration } from './time.js';

const piece = fc.constantFrom(...'\x1b\x07\x7f\x9b\x85\r\t\n\u202e\u2028\\"# :é', '[2J', 'no', '1.30');
const text = fc.array(piece).map((pieces) => pieces.join(''));
const OBEYED = /(?!\n)[\p{Cc}\u202e\u2028]/u;

it('prints JSON and YAML that a terminal cannot obey, and that read back as they were', async () => {
  await fc.assert(
    fc.asyncProperty(text, text, async (key, value) => {
      const answer = { [key]: [value] };
      const [json, yaml] = [harmless(JSON.stringify(answer)), `${harmless(await toYaml(answer))}\n`];
      expect(json + yaml).not.toMatch(OBEYED);
      expect([JSON.parse(json), parse(yaml), parse(yaml, { version: '1.1' })]).toEqual([answer, answer, answer]);
    }),
    { seed: 7, numRuns: 150 },
  );
});

it('keeps each row of a table on one line', () => {
  expect(table(['a\nb\x1b[2J', ''], { NAME: (row) => row, N: (row) => row.length }).split('\n')).toEqual([
    'NAME          N',
    'a b\\u001b[2J  7',
    '-             0',
  ]);
});

it('aligns columns by what a terminal shows, not by the length of the text', () => {
  const names = ['東京', 'e\u0301', '🚀'];
  expect(table(names, { NAME: (row) => row, N: () => 1 })).toBe('NAME  N\n東京  1\ne\u0301     1\n🚀    1');
});

it.each([
  ['0', 0, '0s'],
  ['90', 90, '1m30s'],
  ['1h30m', 5400, '1h30m'],
  ['1.5h', 5400, '1h30m'],
  ['1000d', 86_400_000, '1000d'],
  ['7d5s', 604_805, '7d'],
])('reads %s as %i seconds, and shows %s', (given, seconds, shown) => {
  expect([parseDuration(given), duration(seconds)]).toEqual([seconds, shown]);
});

it.each(['', '-5', '1.5', '1,5h', '9999999999d', '1h30', '5M', '1e3'])('does not guess what %j means', (given) => {
  expect(parseDuration(given)).toBeUndefined();
});
