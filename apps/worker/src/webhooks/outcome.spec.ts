import { outcomeOf } from './outcome.js';

const day = 86_400;

it.each([
  ['retries after a second at first', 0, 0, undefined, 1],
  ['doubles the wait', 4, 20, undefined, 16],
  ['waits ten minutes at most', 2000, day - 1, undefined, 600],
  ['honours Retry-After', 0, 0, 120, 120],
  ['does not let Retry-After shorten the wait', 4, 20, 0, 16],
  ['does not let Retry-After use up the day', 0, 0, 1e9, 3600],
  ['retries one that spent its day waiting', 1, 2 * day, undefined, 2],
])('%s', (_name, attempts, ageSeconds, retryAfterSeconds, retryInSeconds) => {
  const outcome = outcomeOf({ delivered: false, error: 'e', retryAfterSeconds }, { attempts, ageSeconds }, 0);
  expect(outcome).toEqual({ status: 'pending', error: 'e', retryInSeconds });
});

it('gives up after a day, unless that attempt succeeds', () => {
  const before = { attempts: 2, ageSeconds: day };
  expect(outcomeOf({ delivered: false, error: 'e' }, before, 0)).toEqual({ status: 'failed', error: 'e' });
  expect(outcomeOf({ delivered: true }, before, 0)).toEqual({ status: 'delivered' });
});

it('spreads retries over the last quarter of the wait', () => {
  const outcome = outcomeOf({ delivered: false, error: 'e' }, { attempts: 3, ageSeconds: 0 }, 1);
  expect(outcome).toMatchObject({ retryInSeconds: 6 });
});
