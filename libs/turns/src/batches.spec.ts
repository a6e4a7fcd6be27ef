import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { Batches } from './batches.js';

const FOR_EVER = { msPerCall: 3_600_000, maxMs: 3_600_000 };

function recording(answer = async (item: number) => item * 2, pace?) {
  const served: number[][] = [];
  const batches = new Batches<number, number>((items) => (served.push(items), Promise.all(items.map(answer))), pace);
  return { served, batches };
}

it('serves the calls of one turn together, and those that come meanwhile in the next batch', async () => {
  const mayAnswer = Promise.withResolvers<void>();
  const { served, batches } = recording((item) => mayAnswer.promise.then(() => item * 2));
  const first = [1, 2].map((item) => batches.add(item));
  await nextTurn();
  expect(served).toEqual([[1, 2]]);
  const later = [3, 4].map((item) => batches.add(item));
  mayAnswer.resolve();
  expect(await Promise.all([...first, ...later])).toEqual([2, 4, 6, 8]);
  expect(served).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

it('keeps lanes apart', async () => {
  const { served, batches } = recording();
  await Promise.all([1, 2, 3, 4, 5, 6].map((item) => batches.add(item, `${item % 2}`)));
  expect(served).toEqual([
    [1, 3, 5],
    [2, 4, 6],
  ]);
});

it('makes a lone caller wait for no rest', async () => {
  const { batches } = recording(undefined, { ...FOR_EVER, enough: 10 });
  expect(await batches.add(await batches.add(1))).toBe(4);
});

it('rests after serving several calls, until enough wait', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] });
  const { served, batches } = recording(undefined, { ...FOR_EVER, enough: 3 });
  await Promise.all([batches.add(1), batches.add(2)]);
  const waiting = [batches.add(3), batches.add(4)];
  for (let turn = 0; turn < 5; turn++) await nextTurn();
  expect(served).toEqual([[1, 2]]);
  expect(await Promise.all([...waiting, batches.add(5)])).toEqual([6, 8, 10]);
  jest.useRealTimers();
});

it("serves a batch in no caller's context", async () => {
  const caller = new AsyncLocalStorage<string>();
  const batches = new Batches(async () => [caller.getStore()]);
  expect(await caller.run('first', () => batches.add(1))).toBeUndefined();
});

it('fails only the calls of the batch that failed', async () => {
  const { batches } = recording((item) => (item === 1 ? Promise.reject(new Error('no')) : Promise.resolve(item)));
  const outcomes = await Promise.allSettled([batches.add(1), nextTurn().then(() => batches.add(2))]);
  expect(outcomes).toMatchObject([{ reason: { message: 'no' } }, { value: 2 }]);
});

it('goes on beside a batch that hangs', async () => {
  const { batches } = recording((item) => (item === 1 ? new Promise(() => {}) : Promise.resolve(item)));
  void batches.add(1);
  await nextTurn();
  expect(await batches.add(2)).toBe(2);
});
