import { Database, IdempotencyRepository } from '@app/store';
import { createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { earlierAnswer, type KeyedRequest, keyedRequestOf } from './keyed-request.js';

export const IS_BATCH = Symbol('isBatch');

/** Few enough that workers and other requests hardly notice their locks. */
const PART_SIZE = 50;

export type BatchKey = KeyedRequest | null;

/** Gives a handler the key to pass to `Batches`. Its request then runs in no transaction but those of its parts. */
export const BatchKey = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => keyedRequestOf(context.switchToHttp().getRequest<FastifyRequest>()),
  [(target, method) => Reflect.defineMetadata(IS_BATCH, true, Reflect.get(target, method ?? '') as object)],
);

/** A concurrent repeat has finished the batch. */
export class AlreadyAnswered extends Error {
  constructor(readonly answer: string) {
    super('The batch has been answered');
  }
}

/**
 * Runs a large request as many short transactions. With a key, each stores its result along with its effect, so a
 * repeat goes on where the first stopped, or shares the work if that is still running, and no part is done twice.
 */
@Injectable()
export class Batches {
  constructor(
    private readonly db: Database,
    private readonly keys: IdempotencyRepository,
  ) {}

  /**
   * Works through the items in the order of their `rankOf`, and gives the results in the order of the request: two
   * transactions that lock the same rows in different orders deadlock. `work` gives one result for each item.
   */
  async inParts<Item, Result>(
    key: BatchKey,
    items: Item[],
    rankOf: (item: Item) => string,
    work: (part: Item[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const ranked = items.map((item, index) => ({ item, index, rank: rankOf(item) }));
    ranked.sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank));
    const done: Result[] = [];
    while (done.length < ranked.length) {
      const part = ranked.slice(done.length, done.length + PART_SIZE).map(({ item }) => item);
      done.push(...(await this.once(key, `from ${done.length}`, () => work(part))));
    }
    const results = new Array<Result>(items.length);
    ranked.forEach(({ index }, position) => (results[index] = done[position] as Result));
    return results;
  }

  /** One transaction, whose result must be JSON. If the first one throws, the key stays free. */
  once<Result>(key: BatchKey, part: string, work: () => Promise<Result>): Promise<Result> {
    return this.db.transaction(async () => {
      if (!key) return work();
      const first = await this.keys.claim(key.id, key.fingerprint);
      const answer = earlierAnswer(key, first);
      if (answer !== null) throw new AlreadyAnswered(answer);
      // A key that has expired may still have the parts of a batch that was never finished.
      if (!first) await this.keys.dropParts(key.id);
      const stored = await this.keys.findPart(key.id, part);
      if (stored !== null) return JSON.parse(stored) as Result;
      const result = await work();
      await this.keys.savePart(key.id, part, JSON.stringify(result));
      return result;
    });
  }
}
