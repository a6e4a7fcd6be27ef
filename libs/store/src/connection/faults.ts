import { isTlsError, Fault, type FaultKind } from '@app/telemetry';

export const READ_ONLY_TRANSACTION = '25006';

/** By SQLSTATE. */
const FAULTS: [codes: RegExp, kind: FaultKind, message: string, remedy: string][] = [
  [
    new RegExp(READ_ONLY_TRANSACTION),
    'read_only',
    'PostgreSQL is read-only.',
    'Point DATABASE_URL at the primary, or list every server in it. If it is the primary, check its disk and default_transaction_read_only.',
  ],
  [
    /^(28|3D000)/,
    'login_refused',
    'PostgreSQL refuses the login.',
    'Check the user, password and database in DATABASE_URL. A server that demands TLS needs sslmode too.',
  ],
  // PgBouncer gives this one code for all that it refuses.
  [
    /^08P01/,
    'login_refused',
    'PostgreSQL or its pooler refuses the session.',
    'If that is PgBouncer, add pgbouncer=true to DATABASE_URL, and check the user and password there.',
  ],
  [
    /^42/,
    'writes_refused',
    'PostgreSQL refuses to write to the tables of shootkeeper.',
    'Check that the user in DATABASE_URL owns the tables, and that `schema` names their schema.',
  ],
  [
    /^53/,
    'writes_refused',
    'PostgreSQL has run out of connections, memory or disk.',
    "The server's log says which. Each api and worker opens up to 10 connections.",
  ],
];

/** Names the cause of the driver's failure to open a session, or to write. */
export function databaseFault(error: unknown): Fault {
  if (isTlsError(error)) {
    const remedy =
      "Add sslrootcert=/path/to/ca.pem to DATABASE_URL, and use a host name that the server's certificate has. If you give sslcert, the server must trust it.";
    return new Fault('tls_failed', 'The TLS handshake with PostgreSQL fails.', remedy, error);
  }
  const known = FAULTS.find(([codes]) => codes.test(String((error as { code?: unknown } | null)?.code)));
  if (known) return new Fault(known[1], known[2], known[3], error);
  const remedy = 'Check the host and port in DATABASE_URL, and that the server is up.';
  return new Fault('unreachable', 'PostgreSQL cannot be reached.', remedy, error);
}
