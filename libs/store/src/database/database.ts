import { AsyncLocalStorage } from 'node:async_hooks';
import { log } from '@app/telemetry';
import { Batches } from '@app/turns';
import type { OnApplicationShutdown, OnModuleInit } from '@nestjs/common';
import { PrismaPg } from '@prisma/adapter-pg';
import { Prisma, PrismaClient } from '../generated/client.js';
import { checkSchema } from '../migrations/check-schema.js';
import { parseDatabaseUrl } from '../connection/database-url.js';
import { databaseFault } from '../connection/faults.js';
import { Pool, type PoolOptions } from '../connection/pool.js';
import { PREPARED, statementName } from './prepared.js';
import { PLACEHOLDER_SCHEMA } from '../connection/session.js';
import { DatabaseUnavailableError, isSocketError } from './unavailable.js';

export type DatabaseClient = Prisma.TransactionClient;

interface Transaction {
  client: DatabaseClient;
  committed: boolean;
  afterCommit: (() => unknown)[];
}

const pingTimeoutMs = 3000;

/** The connection to PostgreSQL. Repositories use `client`, and so join whichever transaction their caller opened. */
export class Database implements OnModuleInit, OnApplicationShutdown {
  readonly #url: string;
  readonly #pool: Pool;
  private readonly root: PrismaClient;
  private readonly transactions = new AsyncLocalStorage<Transaction>();
  private readonly reads = new Batches<Prisma.Sql, unknown[]>(async (statements) => {
    const rows = await this.root.$queryRaw<unknown[]>(statements[0]);
    return statements.map(() => rows);
  });

  constructor(databaseUrl: string, options?: PoolOptions) {
    this.#url = databaseUrl;
    this.#pool = new Pool(databaseUrl, options);
    this.root = new PrismaClient({
      adapter: new PrismaPg(this.#pool, {
        schema: PLACEHOLDER_SCHEMA,
        // Behind a pooler, the next transaction's session would not know the statement.
        statementNameGenerator: parseDatabaseUrl(databaseUrl).isPooled ? undefined : statementName,
      }),
      // The longer formats quote the call's arguments.
      errorFormat: 'minimal',
      // The pool's own limits come first, and leave no connection behind.
      transactionOptions: { maxWait: 45_000, timeout: 120_000 },
    });
  }

  get client(): DatabaseClient {
    return this.current?.client ?? this.root;
  }

  get inTransaction(): boolean {
    return this.current !== undefined;
  }

  /**
   * A prepared read that most requests make. Outside a transaction, those who ask the same at once share the next
   * statement and its rows, so they must not change them. Each still sees all that was committed before it asked.
   */
  sharedRead<Row>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    const statement = Prisma.sql`${PREPARED} ${Prisma.sql(strings, ...values)}`;
    if (this.current) return this.client.$queryRaw(statement);
    return this.reads.add(statement, strings.join() + JSON.stringify(statement.values)) as Promise<Row[]>;
  }

  /** Commits if `work` returns, and rolls back if it throws. Inside another transaction, it is part of that one. */
  async transaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.current) return work();

    let transaction: Transaction | undefined;
    const result = await this.root
      .$transaction((client) => {
        transaction = { client, committed: false, afterCommit: [] };
        // Prisma's queries are lazy: one that `work` returns unawaited must start inside the scope too.
        return this.transactions.run(transaction, async () => await work());
      })
      .catch((error: unknown) => {
        if (transaction || !isSocketError(error)) throw error;
        throw new DatabaseUnavailableError('Cannot reach PostgreSQL', { cause: error });
      });
    if (transaction) {
      transaction.committed = true;
      transaction.afterCommit.forEach((action) => void runDetached(action));
    }
    return result;
  }

  /** Starts `action` once the transaction has committed, or now if there is none. Its failure is only logged. */
  afterCommit(action: () => unknown): void {
    if (this.current) this.current.afterCommit.push(action);
    else void runDetached(action);
  }

  /** PostgreSQL's clock, which all processes share. It moves on inside a transaction. */
  async now(): Promise<Date> {
    const [row] = await this.sharedRead<{ now: Date }>`SELECT clock_timestamp() AS now`;
    return row!.now;
  }

  /** Rejects with a `Fault` unless PostgreSQL answers within three seconds, and takes writes. */
  async ping(): Promise<void> {
    const { promise: silence, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(new DatabaseUnavailableError('PostgreSQL does not answer')), pingTimeoutMs);
    // It changes no row, but is refused wherever a real write would be.
    const asked = this.#pool.query('UPDATE installation SET id = id WHERE false');
    await Promise.race([asked, silence])
      .catch((error: unknown) => {
        throw databaseFault(error);
      })
      .finally(() => clearTimeout(timer));
  }

  async close(): Promise<void> {
    await this.root.$disconnect();
    if (!this.#pool.ending) await this.#pool.end();
  }

  onModuleInit(): Promise<void> {
    return checkSchema(this.#url);
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }

  /** Work that outlives a commit goes on alone. After a rollback it keeps the dead transaction, and fails. */
  private get current(): Transaction | undefined {
    const transaction = this.transactions.getStore();
    return transaction?.committed ? undefined : transaction;
  }
}

async function runDetached(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    log.warn({ error }, 'An action after a commit failed');
  }
}
