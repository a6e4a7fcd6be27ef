import { GardenError } from '@app/gardener';

const FRESH_MS = 60_000;
/** How soon to ask again after a failure, or for a caller who doubts the answer. */
const RECHECK_MS = 2000;
/** A request is accepted without the garden rather than kept waiting for it. */
export const GARDEN_PATIENCE_MS = 2000;
const MAX_ENTRIES = 500;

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
  value: Promise<T | undefined>;
  askedAt: number;
  failed: boolean;
}

/** Something that the garden rarely changes. While the garden is down, its last answer serves. */
export class CachedLookup<T> {
  private readonly entries = new Map<string, Entry<T>>();

  /** Undefined if the garden has never answered. */
  get(key: string, ask: (signal: AbortSignal) => Promise<T>, { doubted = false } = {}): Promise<T | undefined> {
    const last = this.entries.get(key);
    const maxAge = doubted || last?.failed ? RECHECK_MS : FRESH_MS;
    if (last && performance.now() - last.askedAt < maxAge) return last.value;
    const entry: Entry<T> = {
      askedAt: performance.now(),
      failed: false,
      value: unlessGardenFails(ask).then((answer) => {
        entry.failed = answer === undefined;
        return answer === undefined ? last?.value : answer;
      }),
    };
    if (this.entries.size >= MAX_ENTRIES) this.entries.clear();
    this.entries.set(key, entry);
    return entry.value;
  }
}
