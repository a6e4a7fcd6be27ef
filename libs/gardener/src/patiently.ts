import { setTimeout as sleep } from 'node:timers/promises';
import { GardenError } from './garden-error.js';

const BACKOFF_SECONDS = [0.25, 0.5, 1, 2];
/** Somebody is waiting for the answer, so a longer `Retry-After` is passed on as a failure. */
const MAX_WAIT_SECONDS = 10;

/** Tries a read up to five times, for work that takes many: a busy garden is likely to fail one of them. */
export async function patiently<T>(read: () => Promise<T>, mayPass = (_error: GardenError) => true): Promise<T> {
  for (const backoff of BACKOFF_SECONDS) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof GardenError) || error.kind !== 'unavailable' || !mayPass(error)) throw error;
      const seconds = Math.max(backoff, error.retryAfterSeconds ?? 0);
      if (seconds > MAX_WAIT_SECONDS) throw error;
      await sleep(seconds * 1000);
    }
  }
  return read();
}
