import { formatFilters, parseFilters } from './query-string.js';
import { causeOf, formatSeconds, formatSpan } from './words.js';

it.each([
  [-5000, '0s'],
  [59_999, '59s'],
  [60_000, '1m 0s'],
  [7_199_000, '1h 59m'],
  [7 * 86_400_000 - 1, '6d 23h'],
])('writes %d ms as %s', (ms, text) => {
  expect(formatSpan(ms)).toBe(text);
});

it('leaves empty units out of a fixed length', () => {
  expect([0, 7200, 3630, 604_800].map(formatSeconds)).toEqual(['0s', '2h', '1h 30s', '7d']);
});

it('names a cause that it does not know', () => {
  expect(['new_cause', 'constructor'].map((reason) => causeOf(reason).title)).toEqual(['New cause', 'Constructor']);
});

it('keeps filters as text through a URL', () => {
  const filters = { search: '007', state: 'ready,failed', label: 'a=b&c %2C' };
  expect(parseFilters(formatFilters({ ...filters, tenant: '', cursor: undefined }))).toEqual(filters);
});
