import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
  /** Versions from before this migration cannot work once it is applied. */
  breaking: boolean;
}

/** The `prisma` folder, which is at another distance from the source than from the build. */
function prismaFolder(): string {
  for (let folder = import.meta.dirname; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'prisma', 'schema.prisma'))) return join(folder, 'prisma');
  }
  throw new Error(`Cannot find the prisma folder above ${import.meta.dirname}. Install shootkeeper again.`);
}

/** Oldest first. */
export function readMigrations(folder = join(prismaFolder(), 'migrations')): Migration[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => toMigration(name, readFileSync(join(folder, name, 'migration.sql'), 'utf8')));
}

export function toMigration(name: string, content: string): Migration {
  // A checkout that changes line endings has not edited the migration.
  const sql = content.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  return {
    name,
    sql,
    checksum: createHash('sha256').update(sql).digest('hex'),
    breaking: /^-- shootkeeper:breaking\b/m.test(sql),
  };
}
