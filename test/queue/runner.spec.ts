// A kind of job that is made as docs/architecture.md says: one table and one class.
import { randomUUID } from 'node:crypto';
import { QueueModule } from '@app/queue';
import { Database, LeasedTable, StoreModule, type LeaseKey } from '@app/store';
import { setLogLevel } from '@app/telemetry';
import { NestFactory } from '@nestjs/core';
import { Job, type RunResult } from '../../apps/worker/src/runner/job.js';
import type { Lease } from '../../apps/worker/src/runner/lease.js';
import { RunnerModule } from '../../apps/worker/src/runner/runner.module.js';
import { Prisma } from '../../libs/store/src/generated/client.js';
import { createDatabase, eventually, startRedis, type TestDatabase } from '../support/index.js';

setLogLevel('silent');

class Errands extends LeasedTable<string> {
  constructor(db: Database) {
    super(db, { table: 'errands', leaseSeconds: 3 });
  }

  async claim(lease: LeaseKey) {
    return (await this.take(lease)) ? lease.id : null;
  }

  due() {
    return this.dueAmong(Prisma.sql`SELECT id, 'errand' AS name, tenant, due_at FROM errands`);
  }
}

/** What each errand does. It gives the seconds until it is due again. */
const work = new Map<string, (lease: Lease) => Promise<number | null>>();

class ErrandJob extends Job<string> {
  readonly name = 'errands';
  readonly queues = ['maintenance' as const];
  readonly concurrency = 5;

  constructor(readonly table: Errands) {
    super();
  }

  due() {
    return this.table.due();
  }

  async run(id: string, lease: Lease): Promise<RunResult> {
    await this.table.release(lease, await work.get(id)!(lease));
    return { summary: 'Done.' };
  }
}

let database: TestDatabase;
let stop: () => Promise<unknown>;

beforeAll(async () => {
  const redis = await startRedis();
  database = await createDatabase();
  await database.query('CREATE TABLE errands (id uuid PRIMARY KEY, tenant text, lease uuid, due_at timestamptz)');
  const startWorker = () => {
    const imports = [StoreModule.forRoot(database.url), QueueModule.forRoot(redis.url), RunnerModule];
    const job = {
      provide: ErrandJob,
      inject: [Database],
      useFactory: (db: Database) => new ErrandJob(new Errands(db)),
    };
    return NestFactory.createApplicationContext(
      { module: class Root {}, imports, providers: [job] },
      { logger: false },
    );
  };
  const workers = await Promise.all([startWorker(), startWorker()]);
  stop = () => Promise.all(workers.map((worker) => worker.close())).finally(() => redis.kill());
});
afterAll(() => stop?.());

const rowOf = async (id: string) => (await database.query('SELECT * FROM errands WHERE id = $1', [id]))[0];

/** Adds a due row, with no wake-up, and gives the number of its runs once it is never due again. */
async function runsOf(errand: (run: number, lease: Lease) => Promise<number | null>) {
  const id = randomUUID();
  let runs = 0;
  work.set(id, (lease) => errand(++runs, lease));
  await database.query('INSERT INTO errands (id, due_at) VALUES ($1, now())', [id]);
  await eventually(async () => (await rowOf(id)).due_at === null, { intervalMs: 200 });
  return runs;
}

it.concurrent('runs a due row once among two workers', async () => {
  expect(await runsOf(async () => null)).toBe(1);
});

it.concurrent('runs a row again at the due time that it was released with', async () => {
  const startedAt: number[] = [];
  expect(await runsOf(async (run) => (startedAt.push(Date.now()), run === 1 ? 2 : null))).toBe(2);
  expect(startedAt[1]! - startedAt[0]!).toBeGreaterThan(1990);
});

it.concurrent('runs a row again after its work has thrown', async () => {
  expect(await runsOf((run) => (run === 1 ? Promise.reject(new Error('A bug.')) : Promise.resolve(null)))).toBe(2);
});

it.concurrent('renews the lease while the work lasts', async () => {
  const untilRenewed = async (_run: number, { id }: Lease) => {
    const { due_at: first } = await rowOf(id);
    await eventually(async () => (await rowOf(id)).due_at > first, { intervalMs: 200 });
    return null;
  };
  expect(await runsOf(untilRenewed)).toBe(1);
});

it.concurrent('ignores the release of a worker whose lease has passed to another', async () => {
  const overtaken = async (run: number, { id }: Lease) => {
    if (run === 1) await database.query('UPDATE errands SET lease = gen_random_uuid() WHERE id = $1', [id]);
    return null;
  };
  expect(await runsOf(overtaken)).toBe(2);
});
