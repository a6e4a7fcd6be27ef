import { type Page, type PageQuery, parseDocuments } from '@app/contract';
import { z } from 'zod';
import { Problem } from './problem.js';

function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

/** A cursor comes from the caller, so `schema` must let nothing through that the query would choke on. */
function decodeCursor<T>(cursor: string | undefined, schema: z.ZodType<T>): T | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(parseDocuments(Buffer.from(cursor, 'base64url'), { jsonOnly: true })[0]);
  } catch {
    throw Problem.invalidField('cursor', 'must be the "next" of an earlier page of this list');
  }
}

export interface Listing<Row, Position, Item> {
  /** What a position in the list's order looks like, such as `z.string()` for a name. */
  position: z.ZodType<Position>;
  positionOf(row: Row): unknown;
  fetch(after: Position | undefined, take: number): Promise<Row[]>;
  view(row: Row): Item;
}

/** One page of a list. It fetches a row more than it shows, so that the last page has no `next`. */
export async function paginate<Row, Position, Item>(
  { cursor, limit }: PageQuery,
  listing: Listing<Row, Position, Item>,
): Promise<Page<Item>> {
  const rows = await listing.fetch(decodeCursor(cursor, listing.position), limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map((row) => listing.view(row)),
    next: last === undefined ? null : encodeCursor(listing.positionOf(last)),
  };
}

/** A position that is a row's sequence number, written as text. */
export const Sequence = z
  .string()
  .regex(/^\d{1,18}$/)
  .transform(BigInt);
