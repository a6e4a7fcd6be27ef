import { setTimeout as sleep } from 'node:timers/promises';

/** As many as a worker's passes at once. */
const LANES = 20;

export const range = (count: number, from = 0) => Array.from({ length: count }, (_, index) => from + index);

/** Works through the items as fast as it can, a few at a time. */
export async function inLanes<T, R>(items: T[], work: (item: T) => Promise<R>, lanes = LANES): Promise<R[]> {
  const results: R[] = [];
  const waiting = items.entries();
  const lane = async () => {
    for (const [index, item] of waiting) results[index] = await work(item);
  };
  await Promise.all(range(lanes).map(lane));
  return results;
}

/** Starts each item at its time, however slow the earlier ones are. `work` is told that time, to measure from. */
export function atRate<T, R>(items: T[], perSecond: number, work: (item: T, dueAt: number) => Promise<R>) {
  const start = performance.now();
  return Promise.all(
    items.map(async (item, index) => {
      const dueAt = start + (index * 1000) / perSecond;
      await sleep(Math.max(dueAt - performance.now(), 0));
      // A timer may fire a little early.
      return work(item, Math.min(dueAt, performance.now()));
    }),
  );
}

export async function millisecondsOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
