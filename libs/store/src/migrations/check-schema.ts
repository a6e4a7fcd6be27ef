import { type Migration, readMigrations } from './files.js';
import { inTransaction, pendingMigrations, SchemaError } from './history.js';

/**
 * Throws unless this version can use the database, and changes nothing. A newer schema is accepted, since
 * migrations only add, unless one of them is marked as breaking.
 */
export async function checkSchema(databaseUrl: string, migrations: Migration[] = readMigrations()): Promise<void> {
  const pending = await inTransaction(databaseUrl, (client) => pendingMigrations(client, migrations));
  if (pending.length === 0) return;
  const names = pending.map(({ name }) => name).join(', ');
  throw new SchemaError(`The database lacks migrations (${names}). Run \`shootkeeper migrate\`.`);
}
