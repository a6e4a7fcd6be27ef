import { compareClocks } from './clocks.js';

const ahead = (offsetMs: number, errorMs = 0) => ({ offsetMs, errorMs });

it.each([
  ['accepts five seconds', ahead(5000), ahead(0), ['ok', 'ok', 'ok']],
  ['fails the pairs with the one clock that is further off', ahead(-5001), ahead(0), ['failed', 'ok', 'failed']],
  ['sees two clocks that drift apart from this one', ahead(-4000), ahead(4000), ['ok', 'ok', 'failed']],
  ['does not take a slow answer for skew', ahead(0), ahead(9000, 4500), ['ok', 'ok', 'ok']],
  ['compares what it can', null, ahead(60_000), ['skipped', 'failed', 'skipped']],
])('%s', (_name, postgres, garden, statuses) => {
  expect(compareClocks(postgres, garden).map(({ status }) => status)).toEqual(statuses);
});
