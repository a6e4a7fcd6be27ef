import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { TestDatabase } from '../support/index.js';

/** "1" to "count". */
export const numbers = (count: number) => Array.from({ length: count }, (_, index) => String(index + 1));

export const aCluster = (tenant = 'default') => ({ id: randomUUID(), tenant });

/** Appends one transition for each message. */
export async function record(
  writer: Pick<TestDatabase, 'query'>,
  { id, tenant }: { id: string; tenant: string },
  messages: string[],
) {
  await writer.query(
    `INSERT INTO transitions (cluster_id, tenant, at, from_state, to_state, reason, message, actor, evidence)
     SELECT $1, $2, now(), 'deleting', 'deleting', 'retry_sent', unnest($3::text[]), 'shootkeeper', '{}'`,
    [id, tenant, messages],
  );
}

/** A transaction that stays open until `end`. */
export async function openWriter({ url }: TestDatabase) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('BEGIN');
  return {
    query: async (sql: string, values?: unknown[]) => (await client.query(sql, values)).rows,
    end: (how: 'COMMIT' | 'ROLLBACK') => client.query(how).finally(() => client.end()),
  };
}
