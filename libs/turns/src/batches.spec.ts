import { Batches } from './batches.js';

function recording(answer = async (item: number) => item * 2, gapMs = 0) {
  const served: number[][] = [];
  const batches = new Batches<number, number>((items) => (served.push(items), Promise.all(items.map(answer))), gapMs);
  return { served, batches };
}

it('starts the first call at once, and serves those that come meanwhile together', async () => {
  const { served, batches } = recording();
  const results = [1, 2, 3].map((item) => batches.add(item));
  expect(served).toEqual([[1]]);
  expect(await Promise.all(results)).toEqual([2, 4, 6]);
  expect(served).toEqual([[1], [2, 3]]);
});

it('keeps lanes apart', async () => {
  const { served, batches } = recording();
  await Promise.all([1, 2, 3, 4, 5, 6].map((item) => batches.add(item, `${item % 2}`)));
  expect(served).toEqual([[1], [2], [3, 5], [4, 6]]);
});

it('makes a lone caller wait for no gap', async () => {
  const { batches } = recording(undefined, 3_600_000);
  expect(await batches.add(await batches.add(1))).toBe(4);
});

it('fails only the calls of the batch that failed', async () => {
  const { batches } = recording((item) => (item === 1 ? Promise.reject(new Error('no')) : Promise.resolve(item)));
  const outcomes = await Promise.allSettled([1, 2].map((item) => batches.add(item)));
  expect(outcomes).toMatchObject([{ reason: { message: 'no' } }, { value: 2 }]);
});

it('goes on beside a batch that hangs', async () => {
  const { batches } = recording((item) => (item === 1 ? new Promise(() => {}) : Promise.resolve(item)));
  void batches.add(1);
  expect(await batches.add(2)).toBe(2);
});
