import { describeError } from '@app/telemetry';
import type pg from 'pg';
import { type Migration, readMigrations } from './files.js';
import { createHistory, pendingMigrations, recordMigration, SchemaError, withConnection } from './history.js';

/** The lock that Prisma's own `migrate deploy` takes. */
const migrationLock = 72707369;

/**
 * Applies what is pending, each migration whole or not at all, and returns their names.
 * Safe to repeat, and to run from several processes at once.
 */
export function migrate(databaseUrl: string, migrations: Migration[] = readMigrations()): Promise<string[]> {
  return withConnection(databaseUrl, async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [migrationLock]);
    await createHistory(client);
    const pending = await pendingMigrations(client, migrations);
    for (const migration of pending) await apply(client, migration);
    return pending.map(({ name }) => name);
  });
}

async function apply(client: pg.Client, migration: Migration): Promise<void> {
  try {
    // While a migration waits for a table's lock, the running version's queries wait behind it.
    await client.query(`BEGIN; SET LOCAL lock_timeout = '10s'`);
    await client.query(migration.sql);
    await recordMigration(client, migration);
    await client.query('COMMIT');
  } catch (cause) {
    throw new SchemaError(
      `Migration ${migration.name} failed and was rolled back: ${describeError(cause)}. Mend the cause and run it again.`,
      { cause },
    );
  }
}
