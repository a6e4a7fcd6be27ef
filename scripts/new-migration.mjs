// Writes the SQL that the migrations lack, compared with the Prisma schema, as a new migration.
import { chmod, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { startPostgres } from '../apps/devstack/src/programs/index.ts';
import { migrate } from '../libs/store/src/migrations/migrate.ts';
import { missingSql } from './schema-drift.mjs';

const usage = `Usage: npm run migration:new NAME [URL]
  NAME  lower-case words joined by underscores, such as add_cluster_owner
  URL   a scratch database, which gets migrated; without it, the postgres on PATH is started`;

async function withScratchDatabase(work) {
  const folder = await mkdtemp(join(tmpdir(), 'shootkeeper-migration-'));
  let postgres;
  try {
    // Started by root, PostgreSQL runs as another user.
    await chmod(folder, 0o711);
    postgres = await startPostgres({ dataDir: join(folder, 'data'), durable: false });
    return await work(postgres.url);
  } finally {
    await postgres?.stop();
    await rm(folder, { recursive: true, force: true });
  }
}

async function sqlAfterMigrating(url) {
  await migrate(url);
  return missingSql(url);
}

async function writeMigration(name, sql) {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const folder = join(import.meta.dirname, '../prisma/migrations', `${stamp}_${name}`);
  await mkdir(folder);
  await writeFile(join(folder, 'migration.sql'), `${sql.trimEnd()}\n`);
  return relative(process.cwd(), join(folder, 'migration.sql'));
}

const [name = '', url, ...extra] = process.argv.slice(2);
if (!/^[a-z][a-z0-9_]{0,99}$/.test(name) || extra.length > 0) {
  console.error(usage);
  process.exit(2);
}

try {
  const sql = await (url ? sqlAfterMigrating(url) : withScratchDatabase(sqlAfterMigrating));
  if (sql === null) console.log('The schema and the migrations agree, so there is nothing to write.');
  else console.log(`Wrote ${await writeMigration(name, sql)}. Check that it is safe while the old version runs.`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
