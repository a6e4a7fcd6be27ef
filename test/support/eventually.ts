import { setTimeout as sleep } from 'node:timers/promises';

export interface WaitOptions {
  timeoutMs?: number;
  /** By default it grows with the wait, so that many long waits do not take the cores from what they wait for. */
  intervalMs?: number;
}

type Found<T> = Exclude<T, false | null | undefined | void>;

/** Repeats the step until it does not throw, and gives its result. It is for assertions. It ends with the last error. */
export async function untilPasses<T>(
  step: () => T | Promise<T>,
  { timeoutMs = 60_000, intervalMs }: WaitOptions = {},
): Promise<T> {
  const startedAt = performance.now();
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (performance.now() - startedAt > timeoutMs) throw error;
    }
    await sleep(intervalMs ?? 100 + (performance.now() - startedAt) / 10);
  }
}

/** Repeats the check until it gives a truthy value, and gives that value. A missing value is not success. */
export function eventually<T>(check: () => T | Promise<T>, options?: WaitOptions): Promise<Found<T>> {
  return untilPasses(async () => {
    const result = await check();
    if (!result) throw new Error(`The check still gives ${result}. For assertions, use untilPasses. It is: ${check}`);
    return result as Found<T>;
  }, options);
}
