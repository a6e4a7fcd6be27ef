import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as yieldToIo } from 'node:timers/promises';
import { atMost } from './at-most.js';

/** A batch that hangs holds up the next one no longer than this. */
const PATIENCE_MS = 25;

/**
 * A lane that has served several calls at once rests, which makes its next batch larger. It rests `msPerCall` for each of them,
 * so it stays busy only while calls come faster than that. It rests `maxMs` at most, and only until `enough` calls wait.
 */
export interface Pace {
  msPerCall: number;
  maxMs: number;
  enough: number;
}

interface Waiting<Item, Result> extends PromiseWithResolvers<Result> {
  item: Item;
}

interface Lane<Item, Result> {
  waiting: Waiting<Item, Result>[];
  endRest?: () => void;
}

/**
 * Serves concurrent calls together. In a quiet lane, those of one turn of the event loop start at once. Those that come
 * meanwhile form the next batch, so no call is answered by work that began before it.
 */
export class Batches<Item, Result> {
  private readonly lanes = new Map<string, Lane<Item, Result>>();
  /** A batch belongs to none of its callers. In the first one's context, it would log as that caller and keep it in memory. */
  private readonly inOwnContext = AsyncLocalStorage.snapshot();

  /** `serve` gives one result for each item. */
  constructor(
    private readonly serve: (items: [Item, ...Item[]]) => Promise<Result[]>,
    private readonly pace: Pace = { msPerCall: 0, maxMs: 0, enough: 1 },
  ) {}

  add(item: Item, name = ''): Promise<Result> {
    const call = { item, ...Promise.withResolvers<Result>() };
    const lane = this.lanes.get(name);
    if (!lane) void this.inOwnContext(() => this.drain(name, { waiting: [call] }));
    else if (lane.waiting.push(call) >= this.pace.enough) lane.endRest?.();
    return call.promise;
  }

  private async drain(name: string, lane: Lane<Item, Result>): Promise<void> {
    this.lanes.set(name, lane);
    while (lane.waiting.length > 0) {
      await yieldToIo();
      const batch = lane.waiting.splice(0);
      const startedAt = performance.now();
      await atMost(PATIENCE_MS, (end) => void this.answer(batch, end));
      const { msPerCall, maxMs, enough } = this.pace;
      const calls = batch.length + lane.waiting.length;
      const restMs = startedAt + Math.min(calls * msPerCall, maxMs) - performance.now();
      if (calls > 1 && restMs > 0 && lane.waiting.length < enough) await atMost(restMs, (end) => (lane.endRest = end));
    }
    this.lanes.delete(name);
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
