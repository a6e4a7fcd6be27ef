import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy. */
export async function until<T>(what: string, check: () => Promise<T>, timeoutMs = 60_000): Promise<NonNullable<T>> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = 10; ; pause = Math.min(pause * 2, 100)) {
    const result = await check();
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${what}.`);
    await sleep(pause);
  }
}
