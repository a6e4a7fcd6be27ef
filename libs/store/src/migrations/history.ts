import { describeError } from '@app/telemetry';
import type pg from 'pg';
import { databaseFault } from '../connection/faults.js';
import { Pool } from '../connection/pool.js';
import type { Migration } from './files.js';

// The history is Prisma's own table, so that its tools accept a database that we migrated.

export class SchemaError extends Error {
  override readonly name = 'SchemaError';
}

interface AppliedMigration {
  name: string;
  checksum: string;
  logs: string | null;
}

const breakingMark = 'shootkeeper:breaking';

/** Runs `work` in a transaction with no time limit, on a connection of its own. Closing that rolls a failure back. */
export async function inTransaction<T>(databaseUrl: string, work: (client: pg.ClientBase) => Promise<T>): Promise<T> {
  const pool = new Pool(databaseUrl, { withoutTimeouts: true });
  let client: pg.PoolClient | undefined;
  try {
    client = await pool.connect().catch((cause: unknown) => {
      const { remedy } = databaseFault(cause);
      throw new Error(`Cannot connect to PostgreSQL: ${describeError(cause)}. ${remedy}`, { cause });
    });
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } finally {
    client?.release();
    await pool.end();
  }
}

export async function createHistory(client: pg.ClientBase): Promise<void> {
  await client.query(`CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count int NOT NULL DEFAULT 0
  )`);
}

export async function recordMigration(client: pg.ClientBase, { name, checksum, breaking }: Migration): Promise<void> {
  await client.query(
    `INSERT INTO _prisma_migrations (id, migration_name, checksum, logs, finished_at, applied_steps_count)
     VALUES (gen_random_uuid(), $1, $2, $3, clock_timestamp(), 1)`,
    [name, checksum, breaking ? breakingMark : null],
  );
}

/** The migrations still to apply. Throws if the database has a history that this version cannot build on. */
export async function pendingMigrations(client: pg.ClientBase, migrations: Migration[]): Promise<Migration[]> {
  const history = await readHistory(client);
  for (const { name, checksum, logs } of history) {
    const known = migrations.find((migration) => migration.name === name);
    if (known && known.checksum !== checksum) {
      throw new SchemaError(
        `Migration ${name} was edited after it was applied to this database. Restore it, and put the change in a new one.`,
      );
    }
    if (!known && logs === breakingMark) {
      throw new SchemaError(`The database has migration ${name}, which needs a newer version. Upgrade shootkeeper.`);
    }
  }
  return migrations.filter(({ name }) => !history.some((applied) => applied.name === name));
}

async function readHistory(client: pg.ClientBase): Promise<AppliedMigration[]> {
  const table = await client.query(`SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
  if (table.rowCount === 0) return [];
  const { rows } = await client.query<AppliedMigration>(
    `SELECT migration_name AS name, checksum, logs FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`,
  );
  return rows;
}
