import { DomainError } from '@app/commands';
import { LIMITS, type Page, type PageQuery, parseDocuments, ResourceName } from '@app/contract';
import { currentRequester } from '@app/gardener';
import { Turns } from '@app/turns';
import { z } from 'zod';
import { collectPiledUpGarbage } from './garbage.js';
import { unreadAnswers } from './unread.js';

function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

/** A cursor comes from the caller, so `schema` must let nothing through that the query would choke on. */
function decodeCursor<T>(cursor: string | undefined, schema: z.ZodType<T>): T | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(parseDocuments(Buffer.from(cursor, 'base64url'), { jsonOnly: true })[0]);
  } catch {
    throw DomainError.invalidField('cursor', 'must be the "next" of an earlier page of this list');
  }
}

export interface Listing<Row, Position, Item> {
  /** What a position in the list's order looks like, such as `z.string()` for a name. */
  position: z.ZodType<Position>;
  positionOf(row: Row): unknown;
  /** It is asked for a few rows at a time, since any of them may be large. */
  fetch(after: Position | undefined, take: number, maxBytes: number): Promise<Row[]>;
  /** For a `fetch` that keeps to `maxBytes` itself, and so is asked once: whether more rows follow the last that it gave. */
  hasMoreAfter?(row: Row): boolean;
  view(row: Row): Item;
}

/** A row has a few megabytes at most. */
const ROWS_AT_ONCE = 10;

/** Building a page takes several times its size, so only a few are built at once. */
const turns = new Turns({ total: 3, perLane: 2 });

/** Runs a read that may be as large as a page, in the caller's turn. */
export function inPageTurn<T>(read: () => Promise<T>): Promise<T> {
  const { tenant = '', hungUp } = currentRequester();
  return turns.run(tenant, () => {
    hungUp?.throwIfAborted();
    collectPiledUpGarbage();
    return read();
  });
}

/**
 * One page of a list: at most `limit` items and about `maxBytes`, but always one item. It fetches a row more than it
 * shows, so that the last page has no `next`.
 */
export async function paginate<Row, Position, Item>(
  { cursor, limit }: PageQuery,
  listing: Listing<Row, Position, Item>,
  maxBytes: number = LIMITS.pageBytes,
): Promise<Page<Item>> {
  const start = decodeCursor(cursor, listing.position);
  return inPageTurn(async () => {
    const items: Item[] = [];
    let room = Math.min(maxBytes, unreadAnswers.pageBytes);
    let position: unknown;
    const cut = (): Page<Item> => ({ items, next: encodeCursor(position) });
    for (let after = start; ; after = decodeCursor(encodeCursor(position), listing.position)) {
      const take = Math.min(limit + 1 - items.length, listing.hasMoreAfter ? Infinity : ROWS_AT_ONCE);
      const rows = await listing.fetch(after, take, room);
      for (const row of rows) {
        if (items.length === limit) return cut();
        const item = listing.view(row);
        room -= Buffer.byteLength(typeof item === 'string' ? item : JSON.stringify(item)) + 1;
        if (room < 0 && items.length > 0) return cut();
        items.push(item);
        position = listing.positionOf(row);
      }
      if (rows.length > 0 && listing.hasMoreAfter?.(rows.at(-1)!)) return cut();
      if (rows.length < take) return { items, next: null };
    }
  });
}

/** A position that is a row's sequence number, written as text. */
export const Sequence = z
  .string()
  .regex(/^\d{1,18}$/)
  .transform(BigInt);

/** One page of a list whose order is the rows' sequence numbers. */
export function pageBySequence<Row extends { seq: bigint }, Item>(
  query: PageQuery,
  fetch: Listing<Row, bigint, Item>['fetch'],
  view: (row: Row) => Item,
): Promise<Page<Item>> {
  return paginate(query, { position: Sequence, positionOf: ({ seq }) => String(seq), fetch, view });
}

/** One page of resources, such as policies, in the order of their names. */
export function pageByName<Row extends { name: string }>(
  query: PageQuery,
  fetch: Listing<Row, string, Row>['fetch'],
  position: z.ZodType<string> = ResourceName,
): Promise<Page<Row>> {
  return paginate(query, { position, positionOf: ({ name }) => name, fetch, view: (row) => row });
}
