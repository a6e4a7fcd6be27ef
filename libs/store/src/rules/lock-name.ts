import type { Database } from '../database/database.js';

/** Until the transaction ends, nobody else gets this lock. It needs no row, so it also covers a first write. */
export async function lockName(db: Database, kind: string, name: string): Promise<void> {
  await db.prepared`SELECT pg_advisory_xact_lock(hashtext(${kind}), hashtext(${name}))::text`;
}
