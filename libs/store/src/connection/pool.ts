import pg from 'pg';
import { type DatabaseUrl, parseDatabaseUrl } from './database-url.js';
import { Session } from './session.js';

/** Also bounds the wait for a free connection. */
const connectTimeoutMs = 10_000;
const statementTimeoutMs = 20_000;
/** A frozen process loses its locks after this long, and a frozen server its connections. */
const silenceTimeoutMs = 30_000;
/** While the server only reads, the pool looks for the primary this often. */
const reopenIntervalMs = 1000;

export interface PoolOptions {
  /** How long a transaction may do nothing before PostgreSQL ends it and frees its locks. */
  idleTransactionMs?: number;
  /** Lets statements and transactions take any time, as a migration may. */
  withoutTimeouts?: boolean;
}

type PooledSession = Session & pg.PoolClient;

/**
 * A pool in which nothing waits for ever. Broken connections are dropped, and new ones opened on demand. So are those
 * to a server that only reads: after a failover the old primary may stay up, while its name leads to the new one.
 */
export class Pool extends pg.Pool {
  readonly #url: DatabaseUrl;
  /** The first is where new sessions go. */
  readonly #servers: string[];
  #staleBefore = -Infinity;

  constructor(databaseUrl: string, { idleTransactionMs = silenceTimeoutMs, withoutTimeouts }: PoolOptions = {}) {
    const url = parseDatabaseUrl(databaseUrl);
    const servers = [...url.servers];
    const timeouts = {
      statement_timeout: withoutTimeouts ? 0 : statementTimeoutMs,
      idle_in_transaction_session_timeout: withoutTimeouts ? 0 : idleTransactionMs,
    };
    super({
      max: 10,
      idleTimeoutMillis: 60_000,
      connectionTimeoutMillis: connectTimeoutMs,
      Client: class extends Session {
        constructor() {
          super(servers[0]!, url, timeouts, {
            fallback_application_name: 'shootkeeper',
            keepAlive: true,
            keepAliveInitialDelayMillis: 10_000,
          });
        }
      },
    });
    this.#url = url;
    this.#servers = servers;

    this.on('error', () => {});
    this.on('connect', (client) => {
      // pg's own `query_timeout` keeps the connection, which could then return to the pool inside a transaction.
      const { socket } = client as PooledSession;
      socket.on('timeout', () => socket.destroy(new Error('Connection terminated: PostgreSQL went silent')));
    });
    this.on('acquire', (client) => (client as PooledSession).socket.setTimeout(withoutTimeouts ? 0 : silenceTimeoutMs));
    this.on('release', (_error, client) => this.#noteRelease(client as PooledSession));
  }

  /** Tries each host until one can write. The last is taken even if it only reads. A failure has `hasNoSession`. */
  override async connect(): Promise<pg.PoolClient> {
    for (let othersLeft = this.#servers.length - 1; ; othersLeft -= 1) {
      const server = this.#servers[0]!;
      try {
        const session = await this.#freshSession();
        if (!session.isReadOnly || othersLeft === 0) return session;
        session.release(true);
      } catch (error) {
        if (othersLeft === 0) throw Object.assign(error as Error, { hasNoSession: true });
      }
      if (this.#servers[0] === server) this.#servers.push(this.#servers.shift()!);
    }
  }

  /** Behind a pooler, settings last for one transaction, so a statement outside any gets one of its own. */
  override query = (async (statement: pg.QueryConfig) => {
    const session = await this.connect();
    try {
      if (this.#url.isPooled) await session.query('BEGIN');
      const result = await session.query(statement);
      if (this.#url.isPooled) await session.query('COMMIT');
      session.release();
      return result;
    } catch (error) {
      session.release(true);
      throw error;
    }
  }) as pg.Pool['query'];

  async #freshSession(): Promise<PooledSession> {
    for (;;) {
      const session = (await super.connect()) as PooledSession;
      if (session.openedAt >= this.#staleBefore) return session;
      session.release(true);
    }
  }

  #noteRelease(session: PooledSession): void {
    session.socket.setTimeout(0);
    const now = performance.now();
    // The idle sessions have not heard the news, and each would fail a write before it did.
    if (session.isReadOnly && now - this.#staleBefore > reopenIntervalMs) this.#staleBefore = now;
  }
}
