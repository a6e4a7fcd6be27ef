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
  const insert = () =>
    db.query(`INSERT INTO ${table} (${columns.join()}) SELECT ${expressions.join()} FROM ${source}`, values);
  await (table === 'clusters' ? countingUsageOnce(db, insert) : insert());
}

/** In one statement, the trigger's cost grows by the square of the rows. shootkeeper never writes that many at once. */
async function countingUsageOnce(db: pg.Pool | pg.PoolClient, insert: () => Promise<unknown>) {
  // 0.1.0 has no such trigger.
  const { rowCount } = await db.query(`SELECT FROM pg_trigger WHERE tgname = 'clusters_are_counted'`);
  if (!rowCount) return insert();
  await db.query('ALTER TABLE clusters DISABLE TRIGGER clusters_are_counted');
  await insert();
  await db.query(`
    ALTER TABLE clusters ENABLE TRIGGER clusters_are_counted;
    DELETE FROM tenant_usage;
    INSERT INTO tenant_usage (tenant, clusters, nodes)
    SELECT tenant, count(*), sum(nodes_held(spec, shoot)) FROM clusters WHERE state NOT IN ('deleted', 'released') GROUP BY tenant`);
}
