import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import { Database, isDatabaseUnavailable } from '@app/store';
import {
  createDatabase,
  createEmptyDatabase,
  eventually,
  scratchDir,
  startPostgres,
  untilPasses,
  type TestDatabase,
} from '../support/index.js';

const failureOf = (work: PromiseLike<unknown>) =>
  work.then(
    () => 'succeeded',
    (error) => error,
  );

describe('on a healthy server', () => {
  let database: TestDatabase;
  let db: Database;
  const insert = (id: number) => db.client.$executeRaw`INSERT INTO notes VALUES (${id})`;
  const stored = async () => (await database.query('SELECT id FROM notes ORDER BY id')).map((row) => row.id);

  beforeAll(async () => {
    database = await createEmptyDatabase();
    await database.query('CREATE TABLE notes (id int PRIMARY KEY)');
    db = new Database(`${database.url}?options=${encodeURIComponent('-c TimeZone=Asia/Tokyo -c work_mem=5MB')}`);
  });
  beforeEach(() => database.query('TRUNCATE notes'));
  afterAll(() => db.close());

  it('rolls an inner transaction back with the outer one, and leaves a parallel one alone', async () => {
    const failing = db.transaction(async () => {
      await db.transaction(() => insert(1));
      throw new Error('changed my mind');
    });
    await Promise.all([expect(failing).rejects.toThrow('changed my mind'), db.transaction(() => insert(2))]);
    expect(await stored()).toEqual([2]);
  });

  it('runs afterCommit only after a commit, outside the transaction, whatever other actions do', async () => {
    await failureOf(
      db.transaction(async () => {
        db.afterCommit(() => insert(1));
        throw new Error('rolled back');
      }),
    );
    let ran = false;
    await db.transaction(async () => {
      db.afterCommit(() => Promise.reject(new Error('only logged')));
      await db.transaction(async () => db.afterCommit(() => ((ran = true), insert(2))));
      await tick();
      expect(ran).toBe(false);
    });
    db.afterCommit(() => insert(3));
    await untilPasses(async () => expect(await stored()).toEqual([2, 3]));
  });

  it('does not let a straggler of a failed transaction write on its own', async () => {
    const gate = Promise.withResolvers<void>();
    let straggler;
    await failureOf(
      db.transaction(async () => {
        straggler = failureOf(gate.promise.then(() => insert(1)));
        throw new Error('rolled back');
      }),
    );
    gate.resolve();
    expect(await straggler).not.toBe('succeeded');
    expect(await stored()).toEqual([]);
  });

  it("tells the time in UTC whatever the URL's options say, and keeps the others", async () => {
    const before = Date.now();
    const now = (await db.now()).getTime();
    expect(now).toBeGreaterThanOrEqual(before - 1);
    expect(now).toBeLessThanOrEqual(Date.now() + 1);
    expect(await db.client.$queryRaw`SHOW work_mem`).toEqual([{ work_mem: '5MB' }]);
  });

  it("does not take a refused statement or another system's outage for its own", async () => {
    await insert(1);
    const otherOutage = Object.assign(new Error('connect'), { code: 'ECONNREFUSED' });
    expect(isDatabaseUnavailable(await failureOf(insert(1)))).toBe(false);
    expect(isDatabaseUnavailable(await failureOf(db.transaction(() => Promise.reject(otherOutage))))).toBe(false);
  });
});

it.each<[string, (url: URL) => unknown]>([
  ['demands TLS of a server without it', (url) => url.searchParams.set('sslmode', 'require')],
  ['names no database', (url) => (url.pathname = '/missing')],
  ['names no user', (url) => (url.username = 'missing')],
])('reports an outage if the URL %s', async (_name, spoil) => {
  const url = new URL((await createEmptyDatabase()).url);
  spoil(url);
  const db = new Database(url.href);
  expect(isDatabaseUnavailable(await failureOf(db.now()))).toBe(true);
  await db.close();
});

it.each(['stop', 'kill'])('reports an outage after a %s, and works again after the restart', async (how) => {
  const postgres = await startPostgres({ dataDir: join(await scratchDir(), 'data'), durable: false });
  const db = new Database((await createDatabase(postgres.url)).url);
  try {
    await Promise.all([db.now(), db.now(), db.now(), db.now()]);
    const down = Promise.withResolvers<void>();
    const underWay = [
      db.client.$executeRaw`SELECT pg_sleep(15)`,
      db.transaction(() => down.promise.then(() => db.now())),
      db.transaction(() => down.promise),
    ].map(failureOf);
    await untilPasses(async () => {
      const busy = await db.client.$queryRaw`
        SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' OR state = 'idle in transaction'`;
      expect(busy).toHaveLength(3);
    });

    await postgres[how]();
    down.resolve();
    const later = [db.now(), db.client.webhook.findMany(), db.transaction(() => db.now())].map(failureOf);
    const errors = await Promise.all([...underWay, ...later]);
    expect(errors.filter((error) => !isDatabaseUnavailable(error))).toEqual([]);
    await expect(db.ping()).rejects.toMatchObject({ kind: 'unreachable' });

    await postgres.start();
    await eventually(() => db.transaction(() => db.now()));
    await db.ping();
  } finally {
    await db.close();
    await postgres.kill();
  }
});
