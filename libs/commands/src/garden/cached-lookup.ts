import { forEveryone, GardenError } from '@app/gardener';
import { LRUCache } from 'lru-cache';
import { waitForGarden } from './waiting.js';

const FRESH_MS = 60_000;
/** An answer is renewed well before it gets stale, so that steady requests never wait for a busy garden. */
const RENEW_MS = 30_000;
/** How soon to ask again after a failure, or for a caller who doubts the answer. */
const RECHECK_MS = 2000;
/** A request is accepted without the garden rather than kept waiting for it. */
const GARDEN_PATIENCE_MS = 2000;
/** For this long after a failure, the garden is asked again without anybody waiting for it. */
const DOWN_MS = 10_000;
const MAX_ENTRIES = 500;
/** As JSON. A CloudProfile can be a megabyte. */
const MAX_CHARACTERS = 16 * 1024 * 1024;

/** Resolves with undefined if the garden cannot say. */
export async function unlessGardenFails<T>(ask: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  try {
    return await ask(AbortSignal.timeout(GARDEN_PATIENCE_MS));
  } catch (error) {
    if (error instanceof GardenError) return undefined;
    throw error;
  }
}

interface Entry<T> {
  /** The last answer that the garden gave. */
  value?: T;
  asking: Promise<void>;
  askedAt: number;
  answeredAt: number;
  /** Unset once the garden has answered again. */
  failedAt?: number;
}

/** Something that the garden rarely changes. While the garden is down, its last answer serves. */
export class CachedLookup<T> {
  private readonly entries = new LRUCache<string, Entry<T>>({
    max: MAX_ENTRIES,
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ value }) => JSON.stringify(value ?? null).length,
    memoMethod: () => ({ asking: Promise.resolve(), askedAt: -Infinity, answeredAt: -Infinity }),
  });

  /** Undefined if the garden has never answered. */
  async get(key: string, ask: (signal: AbortSignal) => Promise<T>, { doubted = false } = {}): Promise<T | undefined> {
    const entry = this.entries.memo(key);
    const now = performance.now();
    if (now - entry.askedAt >= (doubted || entry.failedAt !== undefined ? RECHECK_MS : RENEW_MS)) {
      entry.askedAt = now;
      entry.asking = forEveryone(() => unlessGardenFails(ask)).then((answer) => {
        entry.failedAt = answer === undefined ? performance.now() : undefined;
        if (answer !== undefined) Object.assign(entry, { value: answer, answeredAt: performance.now() });
        this.resize(key, entry);
      });
      // Nobody may be waiting for it.
      entry.asking.catch(() => (entry.askedAt = -Infinity));
    }
    const isDown = entry.failedAt !== undefined && now - entry.failedAt < DOWN_MS;
    const isFresh = now - entry.answeredAt < FRESH_MS;
    if (doubted || !(isFresh || isDown)) await waitForGarden(key, entry.asking);
    return entry.value;
  }

  /** The cache takes an entry's size only when it is added. */
  private resize(key: string, entry: Entry<T>): void {
    this.entries.delete(key);
    this.entries.set(key, entry);
  }
}
