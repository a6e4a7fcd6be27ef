import type pg from 'pg';

/** Inserts one row for each of `source`. A column is SQL from `changed`, or else that of the template, `t`. */
export async function copyRows(
  db: pg.Pool | pg.PoolClient,
  table: string,
  { source, changed, values }: { source: string; changed: Record<string, string>; values?: unknown[] },
) {
  const { rows } = await db.query(
    `SELECT column_name AS name FROM information_schema.columns
     WHERE table_name = $1 AND coalesce(column_default, '') NOT LIKE 'nextval%' AND is_generated = 'NEVER'`,
    [table],
  );
  const columns: string[] = rows.map(({ name }) => name);
  const expressions = columns.map((column) => changed[column] ?? `t.${column}`);
  await db.query(`INSERT INTO ${table} (${columns.join()}) SELECT ${expressions.join()} FROM ${source}`, values);
}
