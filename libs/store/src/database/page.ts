import { Prisma } from '../generated/client.js';
import type { DatabaseClient } from './database.js';

export interface PageRequest {
  /** Selects the keys of the wanted rows, in their order. */
  keys: Prisma.Sql;
  /** The most rows to read. */
  take: number;
  /** Selects the row with this key. */
  row: (key: Prisma.Sql) => Prisma.Sql;
  /** The size of a row, from its columns. */
  bytes: Prisma.Sql;
  maxBytes: number;
}

/** `hasMore` is true in the last row if `take` or `maxBytes` ended the page, so that more rows may follow. */
export type Paged<Row> = Row & { hasMore: boolean };

/**
 * Reads rows until they reach `maxBytes`, and always the first. A stored size would not do, since it is compressed. The
 * recursion stops there, while a window function would still write every wanted row as text.
 */
export async function readPage<Row>(
  client: DatabaseClient,
  { keys, take, row, bytes, maxBytes }: PageRequest,
): Promise<Paged<Row>[]> {
  // OFFSET 0 keeps PostgreSQL from computing a column a second time for its size.
  const rows = await client.$queryRaw<(Paged<Row> & { n: number })[]>`
    WITH RECURSIVE wanted AS MATERIALIZED (SELECT ARRAY(${keys} LIMIT ${take}) AS keys), page AS (
      SELECT r.*, 1 AS n, ${bytes} AS total FROM wanted, LATERAL (${row(Prisma.sql`keys[1]`)} OFFSET 0) r
      UNION ALL
      SELECT later.* FROM wanted, page before, LATERAL (
        SELECT r.*, before.n + 1, before.total + ${bytes} FROM (${row(Prisma.sql`keys[before.n + 1]`)} OFFSET 0) r
      ) later WHERE before.total < ${maxBytes}
    )
    SELECT page.*, (n < cardinality(keys) OR n = ${take}) AS "hasMore" FROM page, wanted`;
  return rows.sort((a, b) => a.n - b.n);
}
