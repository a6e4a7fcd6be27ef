import type { Socket } from 'node:net';
import pg from 'pg';

/** Also bounds the wait for a free connection. */
const connectTimeoutMs = 10_000;
const statementTimeoutMs = 20_000;
/** A frozen process loses its locks after this long, and a frozen server its connections. */
const silenceTimeoutMs = 30_000;

/** Connection settings in which every session runs in UTC: Prisma misreads times in any other zone. */
export function connectionConfig(databaseUrl: string): pg.ClientConfig {
  // The URL's own `options` would replace ours, so the two are joined there.
  const [address, ...query] = databaseUrl.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  parameters.set('options', `${parameters.get('options') ?? ''} -c TimeZone=UTC`.trim());
  return {
    connectionString: `${address}?${parameters.toString()}`,
    fallback_application_name: 'shootkeeper',
    connectionTimeoutMillis: connectTimeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}

export interface PoolOptions {
  /** How long a transaction may do nothing before PostgreSQL ends it and frees its locks. */
  idleTransactionMs?: number;
}

/** A pool in which nothing waits for ever. Broken connections are dropped, and new ones opened on demand. */
export function createPool(databaseUrl: string, { idleTransactionMs = silenceTimeoutMs }: PoolOptions = {}): pg.Pool {
  const pool = new pg.Pool({
    ...connectionConfig(databaseUrl),
    max: 10,
    idleTimeoutMillis: 60_000,
    statement_timeout: statementTimeoutMs,
    idle_in_transaction_session_timeout: idleTransactionMs,
  });
  // Whoever uses a broken connection gets the error; an event with no listener would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => {
    client.on('error', () => {});
    // pg's own `query_timeout` keeps the connection, which could then return to the pool inside a transaction.
    const socket = socketOf(client);
    socket.on('timeout', () => socket.destroy(new Error('Connection terminated: PostgreSQL went silent')));
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(silenceTimeoutMs));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return pool;
}

function socketOf(client: pg.PoolClient): Socket {
  return (client as unknown as pg.Client).connection.stream as Socket;
}
