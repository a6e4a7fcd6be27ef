import { describeError } from '@app/telemetry';
import pg from 'pg';
import { parseDatabaseUrl } from '../connection/database-url.js';
import { type Migration, readMigrations } from './files.js';
import { createHistory, inTransaction, pendingMigrations, recordMigration, SchemaError } from './history.js';

/** The lock that Prisma's own `migrate deploy` takes. */
const migrationLock = 72707369;

/**
 * Applies what is pending, each migration whole or not at all, and returns their names.
 * Safe to repeat, and to run from several processes at once.
 */
export function migrate(databaseUrl: string, migrations: Migration[] = readMigrations()): Promise<string[]> {
  // A pooler would keep a session's lock after we have left. So one transaction holds the lock, and others do the work.
  return inTransaction(databaseUrl, async (lockHolder) => {
    await lockHolder.query('SET LOCAL idle_in_transaction_session_timeout = 0');
    await lockHolder.query('SELECT pg_advisory_xact_lock($1)', [migrationLock]);
    const pending = await inTransaction(databaseUrl, async (client) => {
      await ensureSchema(client, parseDatabaseUrl(databaseUrl).schema);
      await createHistory(client);
      return pendingMigrations(client, migrations);
    });
    for (const migration of pending) await apply(databaseUrl, migration);
    return pending.map(({ name }) => name);
  });
}

async function ensureSchema(client: pg.ClientBase, schema: string | null): Promise<void> {
  if ((await client.query('SELECT WHERE current_schema() IS NOT NULL')).rowCount === 1) return;
  if (schema === null) {
    throw new SchemaError("The role's search_path names no schema that it may use. Add schema=NAME to DATABASE_URL.");
  }
  // Version 0.1.0 ignored `schema`. Starting afresh beside its tables would look as if every cluster were lost.
  const earlier = await client.query(
    `SELECT FROM pg_tables WHERE (schemaname, tablename) = ('public', 'garden_namespaces')`,
  );
  if (earlier.rowCount === 1) {
    throw new SchemaError(
      `The schema ${schema} does not exist, and the schema public holds an installation. To go on with that one, take ` +
        '`schema` out of DATABASE_URL. To start a second one, create the schema first.',
    );
  }
  await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`).catch((cause: unknown) => {
    const advice = 'Have it created with this role as its owner.';
    throw new SchemaError(`Cannot create the schema ${schema}: ${describeError(cause)}. ${advice}`, { cause });
  });
}

async function apply(databaseUrl: string, migration: Migration): Promise<void> {
  try {
    await inTransaction(databaseUrl, async (client) => {
      // While a migration waits for a table's lock, the running version's queries wait behind it.
      await client.query(`SET LOCAL lock_timeout = '10s'`);
      await client.query(migration.sql);
      await recordMigration(client, migration);
    });
  } catch (cause) {
    throw new SchemaError(
      `Migration ${migration.name} failed and was rolled back: ${describeError(cause)}. Fix the cause and run it again.`,
      { cause },
    );
  }
}
