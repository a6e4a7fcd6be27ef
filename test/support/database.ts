import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { sharedPostgresUrl } from './shared-servers.js';

export interface TestDatabase {
  url: string;
  /** Runs SQL on a connection of its own and gives the rows. */
  query(sql: string, values?: unknown[]): Promise<any[]>;
  /** Optional: the whole server goes when the run ends. */
  drop(): Promise<void>;
}

/** A database with no tables, on the shared PostgreSQL unless another is given. */
export async function createEmptyDatabase(serverUrl?: string): Promise<TestDatabase> {
  const adminUrl = serverUrl ?? (await sharedPostgresUrl());
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(adminUrl, `CREATE DATABASE ${name}`);
  const url = new URL(name, adminUrl).href;
  return {
    url,
    query: (sql, values) => query(url, sql, values),
    drop: async () => void (await query(adminUrl, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** A fresh, migrated database. */
export async function createDatabase(serverUrl?: string): Promise<TestDatabase> {
  const database = await createEmptyDatabase(serverUrl);
  // Loaded on demand, so that tests with no database do not pay for Prisma.
  const { migrate } = await import('@app/store');
  await migrate(database.url);
  return database;
}

async function query(connectionString: string, sql: string, values?: unknown[]) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}
