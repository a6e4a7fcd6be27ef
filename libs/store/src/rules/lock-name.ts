import type { DatabaseClient } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';

/** Until the transaction ends, nobody else gets this lock. It needs no row, so it also covers a first write. */
export async function lockName(client: DatabaseClient, kind: string, name: string): Promise<void> {
  await client.$executeRaw`${PREPARED} SELECT pg_advisory_xact_lock(hashtext(${kind}), hashtext(${name}))`;
}
