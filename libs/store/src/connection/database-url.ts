import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { urlsByHost } from '@app/config';

/** What DATABASE_URL says. Its parameters are psql's, plus Prisma's `schema` and `pgbouncer`. */
export interface DatabaseUrl {
  /** One URL without a query for each host. */
  servers: string[];
  /** The parameters that the driver reads itself. */
  parameters: URLSearchParams;
  /** Null leaves the choice to the role's `search_path`. */
  schema: string | null;
  /** True if each transaction may get another session of the server, as with PgBouncer in transaction mode. */
  isPooled: boolean;
}

export function parseDatabaseUrl(databaseUrl: string, env: NodeJS.ProcessEnv = process.env): DatabaseUrl {
  const [address = '', ...query] = databaseUrl.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  readTlsAsPsqlDoes(parameters, env);
  return {
    servers: urlsByHost(address),
    parameters,
    schema: parameters.get('schema') || null,
    isPooled: parameters.get('pgbouncer') === 'true',
  };
}

/** Left alone, the driver takes every `sslmode` for `verify-full`, and knows none of psql's places for a CA. */
function readTlsAsPsqlDoes(parameters: URLSearchParams, env: NodeJS.ProcessEnv): void {
  const mode = parameters.get('sslmode') ?? env.PGSSLMODE;
  const usualFile = join(env.HOME ?? homedir(), '.postgresql', 'root.crt');
  const ca = parameters.get('sslrootcert') ?? (env.PGSSLROOTCERT || (existsSync(usualFile) ? usualFile : null));
  if (ca === 'system' && mode !== 'disable') {
    parameters.delete('sslrootcert');
    parameters.set('sslmode', 'verify-full');
    return;
  }
  if (!mode || !['prefer', 'require', 'verify-ca', 'verify-full'].includes(mode)) return;
  if (ca) parameters.set('sslrootcert', ca);
  // Anyone can get a certificate from a public CA, so with no CA of its own the host's name must be checked too.
  parameters.set('sslmode', mode === 'verify-ca' && !ca ? 'verify-full' : mode);
  parameters.set('uselibpqcompat', 'true');
}
