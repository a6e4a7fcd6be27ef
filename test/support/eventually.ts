import { setTimeout as sleep } from 'node:timers/promises';

export interface WaitOptions {
  timeoutMs?: number;
  intervalMs?: number;
}

type Found<T> = Exclude<T, false | null | undefined | void>;

/** Repeats the step until it does not throw, and gives its result. It is for assertions. It ends with the last error. */
export async function untilPasses<T>(
  step: () => T | Promise<T>,
  { timeoutMs = 60_000, intervalMs = 100 }: WaitOptions = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(intervalMs);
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
