import type { Pool } from 'pg';
import { eventually, untilPasses } from '../../support/index.js';

const IS_HELD_UP = `work->'troubles' @? '$.*.kind ? (@ == "unavailable")'`;

/** Notes every cluster that is due, in a pass or waiting out a backoff. Resolves once each has had a good pass since. */
export async function backlogCleared(database: Pool, timeoutMs: number) {
  const sample = () =>
    database.query(
      `SELECT id, version, lease_owner FROM clusters WHERE due_at <= now() OR lease_owner IS NOT NULL OR ${IS_HELD_UP}`,
    );
  // The first try may meet a connection from before an outage.
  const { rows: backlog } = await eventually(sample, { intervalMs: 10 });
  const sql = `
    SELECT id FROM clusters c JOIN jsonb_to_recordset($1) AS b (id uuid, version int, lease_owner uuid) USING (id)
    WHERE c.version = b.version OR c.lease_owner = b.lease_owner OR ${IS_HELD_UP}`;
  await untilPasses(
    async () => {
      const { rows: left } = await database.query(sql, [JSON.stringify(backlog)]);
      if (left.length > 0) throw new Error(`Work never resumed on ${left.map(({ id }) => id).join(', ')}`);
    },
    { timeoutMs, intervalMs: 200 },
  );
}
