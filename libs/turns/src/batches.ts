import { setTimeout as sleep } from 'node:timers/promises';

/** A batch that hangs holds up the next one no longer than this. */
const PATIENCE_MS = 25;

interface Waiting<Item, Result> extends PromiseWithResolvers<Result> {
  item: Item;
}

/**
 * Serves concurrent calls together. A call in a quiet lane starts at once. Those that come meanwhile form the next
 * batch, so no call is answered by work that began before it.
 */
export class Batches<Item, Result> {
  private readonly lanes = new Map<string, Waiting<Item, Result>[]>();

  /** `serve` gives one result for each item. A busy lane starts a batch every `gapMs` at most, which makes them larger. */
  constructor(
    private readonly serve: (items: [Item, ...Item[]]) => Promise<Result[]>,
    private readonly gapMs = 0,
  ) {}

  add(item: Item, lane = ''): Promise<Result> {
    const call = { item, ...Promise.withResolvers<Result>() };
    const waiting = this.lanes.get(lane);
    if (waiting) waiting.push(call);
    else void this.drain(lane, [call]);
    return call.promise;
  }

  private async drain(lane: string, batch: Waiting<Item, Result>[]): Promise<void> {
    while (batch.length > 0) {
      const next: typeof batch = [];
      this.lanes.set(lane, next);
      const startedAt = performance.now();
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, PATIENCE_MS);
        void this.answer(batch, () => (clearTimeout(timer), resolve()));
      });
      const restMs = startedAt + this.gapMs - performance.now();
      if (restMs > 0 && batch.length + next.length > 1) await sleep(restMs);
      batch = next;
    }
    this.lanes.delete(lane);
  }

  /** `onServed` comes first, so that a caller who calls again at once finds the lane quiet. */
  private async answer(batch: Waiting<Item, Result>[], onServed: () => void): Promise<void> {
    try {
      const results = await this.serve(batch.map(({ item }) => item) as [Item, ...Item[]]).finally(onServed);
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
