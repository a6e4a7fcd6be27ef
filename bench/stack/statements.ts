import { writeFile } from 'node:fs/promises';
import pg from 'pg';
import type { Postgres } from '../../apps/devstack/src/programs/index.js';

/** Restarts PostgreSQL so that it counts and times each statement. */
export async function countStatements(postgres: Postgres) {
  const run = async (sql: string) => {
    const client = new pg.Client(postgres.url);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  };
  await run(`ALTER SYSTEM SET shared_preload_libraries = 'pg_stat_statements'`);
  await run('CREATE EXTENSION pg_stat_statements');
  await postgres.restart();
  await run('ALTER SYSTEM SET pg_stat_statements.track_planning = on');
  await run('SELECT pg_reload_conf()');
}

/** Writes the statements since the last call, the slowest first. */
export async function writeStatements(db: pg.Pool, file: string) {
  const { rows } = await db.query(`
    SELECT format('%s calls, %s plans, %s ms planning, %s ms running: %s', calls, plans, round(total_plan_time),
      round(total_exec_time), regexp_replace(query, '\\s+', ' ', 'g')) AS line
    FROM pg_stat_statements ORDER BY total_plan_time + total_exec_time DESC`);
  await writeFile(file, rows.map(({ line }) => `${line}\n`).join(''));
  await db.query('SELECT pg_stat_statements_reset()');
}
