import { jest } from '@jest/globals';
import { RateLimiter } from './rate-limiter.js';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const never = () => new AbortController().signal;

/** Queues the callers, lets the time pass, and gives each one's name and the millisecond at which it got through. */
async function admissions(limiter: RateLimiter, names: string) {
  const start = performance.now();
  const admitted: string[] = [];
  for (const name of names) {
    const turn = limiter.acquire(never(), {
      unmetered: name === '*',
      tenant: /\d/.test(name) ? 'digits' : undefined,
      lane: /[A-Z]/.test(name) ? 'capitals' : undefined,
    });
    void turn.then(() => admitted.push(`${name}@${performance.now() - start}`));
  }
  await jest.runAllTimersAsync();
  return admitted.join(' ');
}

it.each([
  ['lets a second’s worth through at once, then the rest in order', 2, 0, 'abcde', 'a@0 b@0 c@500 d@1000 e@1500'],
  ['takes a rate below one a second', 0.5, 0, 'abc', 'a@0 b@2000 c@4000'],
  ['has no limit at 0', 0, 0, 'abc', 'a@0 b@0 c@0'],
  ['lets an unmetered caller pass the queue', 1, 0, 'ab*', 'a@0 *@0 b@1000'],
  ['lets a lane pass a crowd in another', 1, 0, 'abcdX', 'a@0 b@1000 X@2000 c@3000 d@4000'],
  ['lets crowded lanes take turns', 1, 0, 'XYZWab', 'X@0 Y@1000 a@2000 Z@3000 b@4000 W@5000'],
  ["lets a tenant pass another's crowd", 1, 0, 'abcd1', 'a@0 b@1000 1@2000 c@3000 d@4000'],
  [
    'gives a tenant no more turns for having more lanes',
    1,
    0,
    'abXcY12',
    'a@0 b@1000 1@2000 X@3000 2@4000 c@5000 Y@6000',
  ],
  ['holds everyone for a pause', 1, 3, '*ab', '*@3000 a@3000 b@4000'],
  ['pauses even without a limit', 0, 3, 'ab', 'a@3000 b@3000'],
])('%s', async (_name, rate, pause, names, expected) => {
  const limiter = new RateLimiter(rate);
  limiter.pause(pause);
  expect(await admissions(limiter, names)).toBe(expected);
});

it('saves up no more than a second’s worth', async () => {
  const limiter = new RateLimiter(2);
  jest.advanceTimersByTime(3_600_000);
  expect(await admissions(limiter, 'abc')).toBe('a@0 b@0 c@500');
});

it('never shortens a pause, and pays no heed to the wall clock', async () => {
  const limiter = new RateLimiter(0);
  limiter.pause(10);
  limiter.pause(1);
  jest.setSystemTime(Date.now() + 86_400_000);
  expect(await admissions(limiter, 'a')).toBe('a@10000');
});

it('gives the place of a caller who left to the next', async () => {
  const limiter = new RateLimiter(1);
  await limiter.acquire(never());
  const leaving = new AbortController();
  const left = limiter.acquire(leaving.signal);
  leaving.abort('gone');
  await expect(left).rejects.toBe('gone');
  expect(jest.getTimerCount()).toBe(0);
  expect(await admissions(limiter, 'a')).toBe('a@1000');
});
