import { GardenError } from '@app/gardener';
import { jest } from '@jest/globals';
import { CachedLookup } from './cached-lookup.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const answering = (value: string) => () => Promise.resolve(value);
const failing = () => Promise.reject(new GardenError('It is down', { kind: 'unavailable' }));

it('keeps an answer for a minute, or for two seconds if it is doubted', async () => {
  const lookup = new CachedLookup<string>();
  await lookup.get('a', answering('first'));
  jest.advanceTimersByTime(2000);
  expect(await lookup.get('a', answering('second'))).toBe('first');
  expect(await lookup.get('a', answering('second'), { doubted: true })).toBe('second');
  jest.advanceTimersByTime(60_000);
  expect(await lookup.get('a', answering('third'))).toBe('third');
});

it('keeps none of a steady stream of callers waiting for a slow garden', async () => {
  const lookup = new CachedLookup<number>();
  let asked = 0;
  const slowly = () => new Promise<number>((resolve) => setTimeout(resolve, 1500, ++asked));
  await lookup.get('a', () => Promise.resolve(0));
  const answers = new Set();
  for (let second = 0; second < 100; second++) {
    await jest.advanceTimersByTimeAsync(1000);
    answers.add(await lookup.get('a', slowly));
  }
  expect([...answers]).toEqual([0, 1, 2, 3]);
});

it('keeps nobody waiting for a garden that has just failed, and notices its return', async () => {
  const lookup = new CachedLookup<string>();
  await lookup.get('a', answering('old'));
  jest.advanceTimersByTime(60_000);
  expect(await lookup.get('a', failing)).toBe('old');

  jest.advanceTimersByTime(2000);
  const slow = Promise.withResolvers<string>();
  expect(await lookup.get('a', () => slow.promise)).toBe('old');
  slow.resolve('new');
  await jest.advanceTimersByTimeAsync(0);
  expect(await lookup.get('a', failing)).toBe('new');
});

it("does not keep an error that is not the garden's", async () => {
  const lookup = new CachedLookup<string>();
  await expect(lookup.get('a', () => Promise.reject(new Error('A bug')))).rejects.toThrow('A bug');
  expect(await lookup.get('a', answering('fine'))).toBe('fine');
});

it('keeps an answer that is in use, however many other keys pass through', async () => {
  const lookup = new CachedLookup<string>();
  await lookup.get('a', answering('kept'));
  for (let i = 0; i < 1000; i++) {
    await lookup.get(`other-${i}`, answering(''));
    expect(await lookup.get('a', failing)).toBe('kept');
  }
});

it('forgets the answer that was used longest ago when the answers fill 16 MiB', async () => {
  const lookup = new CachedLookup<string>();
  for (const key of 'abc') await lookup.get(key, answering(key.repeat(6_000_000)));
  expect(await lookup.get('a', answering('asked again'))).toBe('asked again');
});
