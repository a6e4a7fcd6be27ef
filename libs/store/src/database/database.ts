import { AsyncLocalStorage } from 'node:async_hooks';
import { log } from '@app/telemetry';
import type { Batches } from '@app/turns';
import type { OnApplicationShutdown, OnModuleInit } from '@nestjs/common';
import { PrismaPg } from '@prisma/adapter-pg';
import { Prisma, PrismaClient } from '../generated/client.js';
import { checkSchema } from '../migrations/check-schema.js';
import { parseDatabaseUrl } from '../connection/database-url.js';
import { databaseFault } from '../connection/faults.js';
import { Pool, type PoolOptions } from '../connection/pool.js';
import { answeringTogether, type Lookup, lookup, type Question } from './lookups.js';
import { preparingIn, preparingOn, type RunPrepared, statementName } from './prepared.js';
import { PLACEHOLDER_SCHEMA } from '../connection/session.js';
import { DatabaseUnavailableError, isSocketError } from './unavailable.js';

export type DatabaseClient = Prisma.TransactionClient;

/** The ways to send a statement: inside one transaction, or outside any. */
interface Scope {
  client: DatabaseClient;
  runPrepared: RunPrepared;
  lookups: Batches<Question, unknown>;
}

interface Transaction extends Scope {
  committed: boolean;
  afterCommit: (() => unknown)[];
}

const pingTimeoutMs = 3000;
const NOW = lookup<string>`SELECT to_json(clock_timestamp())`;

/** The connection to PostgreSQL. Repositories use `client`, and so join whichever transaction their caller opened. */
export class Database implements OnModuleInit, OnApplicationShutdown {
  readonly #url: string;
  readonly #pool: Pool;
  private readonly root: PrismaClient;
  private readonly transactions = new AsyncLocalStorage<Transaction>();
  private readonly outside: Scope;

  constructor(databaseUrl: string, options?: PoolOptions) {
    this.#url = databaseUrl;
    this.#pool = new Pool(databaseUrl, options);
    const { isPooled } = parseDatabaseUrl(databaseUrl);
    this.root = new PrismaClient({
      adapter: new PrismaPg(this.#pool, {
        schema: PLACEHOLDER_SCHEMA,
        // Behind a pooler, the next transaction's session would not know the statement.
        statementNameGenerator: isPooled ? undefined : statementName,
      }),
      // The longer formats quote the call's arguments.
      errorFormat: 'minimal',
      // The pool's own limits come first, and leave no connection behind.
      transactionOptions: { maxWait: 45_000, timeout: 120_000 },
    });
    this.outside = scopeOf(this.root, preparingOn(this.#pool, { isPooled }));
  }

  get client(): DatabaseClient {
    return this.scope.client;
  }

  get inTransaction(): boolean {
    return this.current !== undefined;
  }

  /**
   * Each connection plans the statement once. That is for frequent statements that go by a key: a list's best plan depends on
   * its values, and a text that varies freely would fill the server's memory. Select no `bigint` or `numeric`, since Prisma and
   * the driver read those differently.
   */
  prepared<Row>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    return this.scope.runPrepared(Prisma.sql(strings, ...values)) as Promise<Row[]>;
  }

  /** For the reads that most requests make. It sees all that was committed before the call. Null if there is no row. */
  look<Value>(lookup: Lookup<Value>, ...keys: string[]): Promise<Value | null> {
    return this.scope.lookups.add({ lookup, keys }) as Promise<Value | null>;
  }

  /** Commits if `work` returns, and rolls back if it throws. Inside another transaction, it is part of that one. */
  async transaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.current) return work();

    let transaction: Transaction | undefined;
    const result = await this.root
      .$transaction((client) => {
        transaction = { ...scopeOf(client, preparingIn(client)), committed: false, afterCommit: [] };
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
    return new Date((await this.look(NOW))!);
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

  private get scope(): Scope {
    return this.current ?? this.outside;
  }

  /** Work that outlives a commit goes on alone. After a rollback it keeps the dead transaction, and fails. */
  private get current(): Transaction | undefined {
    const transaction = this.transactions.getStore();
    return transaction?.committed ? undefined : transaction;
  }
}

function scopeOf(client: DatabaseClient, runPrepared: RunPrepared): Scope {
  return { client, runPrepared, lookups: answeringTogether(runPrepared) };
}

async function runDetached(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    log.warn({ error }, 'An action after a commit failed');
  }
}
