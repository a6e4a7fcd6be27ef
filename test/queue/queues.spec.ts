import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Queues } from '@app/queue';
import { setLogLevel } from '@app/telemetry';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { eventually, startRedis, untilPasses } from '../support/index.js';

setLogLevel('silent');

/** A test with a Redis of its own. `open` gives what one more process would have. */
function withRedis(name: string, test: (tools: any) => Promise<void>) {
  it.concurrent(name, async () => {
    const redis = await startRedis();
    const opened: Queues[] = [];
    const open = () => opened[opened.push(new Queues(redis.url)) - 1];
    // A wake-up is dropped while Redis is not connected, and on a busy machine connecting can take a second try.
    const connect = async () => {
      const queues = open();
      await untilPasses(() => queues.ping());
      return queues;
    };
    try {
      await test({ redis, open, connect });
    } finally {
      await Promise.all(opened.map((queues) => queues.close()));
      await redis.kill();
    }
  });
}

const cluster = (id: string, tenant = 'team') => ({ id, name: `name-${id}`, tenant });
const wake = (queues: Queues, ...ids: string[]) =>
  queues.wakeMany(
    'provisioning',
    ids.map((id) => cluster(id)),
    'A test.',
  );

function record(queues: Queues, then: () => Promise<unknown> = async () => {}, concurrency = 5) {
  const seen: string[] = [];
  queues.process('provisioning', ({ id }) => (seen.push(id), then().then(() => ({ summary: 'Done.' }))), {
    concurrency,
  });
  return seen;
}

const idle = (queues: Queues) =>
  untilPasses(async () => expect((await queues.counts()).provisioning).toMatchObject({ waiting: 0, active: 0 }));

/** As the sweep does: wakes the cluster until a worker has seen it. */
const sweepUntilSeen = (queues: Queues, seen: string[], id: string) =>
  eventually(() => wake(queues, id).then(() => seen.includes(id)));

withRedis('merges the wake-ups of a waiting cluster into one job', async ({ connect }) => {
  const queues = await connect();
  const ids = Array.from({ length: 600 }, (_, index) => `c${index}`);
  await wake(queues, 'c0');
  await wake(queues, ...ids, ...ids);
  await queues.wake('webhooks', cluster('c0'), 'A test.');
  expect((await queues.counts()).provisioning.waiting).toBe(600);
  expect(await queues.counts()).toMatchObject({ webhooks: { waiting: 1 }, maintenance: { waiting: 0, lagSeconds: 0 } });

  const [board] = queues.bullBoardAdapters();
  expect(board.readOnlyMode).toBe(true);
  expect(await queues.evictionPolicy()).toBe('noeviction');
});

withRedis('puts the name, the tenant and the reason in a job, and nothing else of the cluster', async ({ connect }) => {
  const queues = await connect();
  await queues.wake('provisioning', { ...cluster('a'), spec: { password: 'hunter2' } }, 'Its Shoot has changed.');
  const [job] = await queues.bullBoardAdapters()[0].getJobs(['prioritized'], 0, 0);
  expect(job.name).toBe('name-a (team)');
  expect(job.data).toEqual({ clusterId: 'a', tenant: 'team', reason: 'Its Shoot has changed.' });
});

withRedis("lets tenants take turns, and keeps each tenant's order", async ({ connect }) => {
  const queues = await connect();
  const many = (tenant: string, count: number) => Array.from({ length: count }, (_, n) => cluster(tenant + n, tenant));
  await queues.wakeMany('provisioning', many('a', 600), 'A backlog.');
  // As the sweep does, again and again. It must not cost a tenant its turns.
  for (let sweep = 0; sweep < 3; sweep++) await queues.wakeMany('provisioning', many('b', 2), 'A sweep.');
  await queues.wakeMany('provisioning', many('b', 3), 'A request.');
  const lateComer = async () => seen.length === 100 && queues.wakeMany('provisioning', many('c', 3), 'A request.');
  const seen = record(queues, lateComer, 1);
  await eventually(() => seen.length === 606);
  expect(seen.slice(0, 8).join(' ')).toBe('a0 b0 a1 b1 a2 b2 a3 a4');
  expect(seen.slice(100, 107).join(' ')).toBe('a97 c0 a98 c1 a99 c2 a100');
});

withRedis('runs a job that 0.1.0 queued', async ({ redis, connect }) => {
  const old = new Queue('provisioning', { connection: { url: redis.url } });
  await old.add('pass', { clusterId: 'a' }, { deduplication: { id: 'a', keepLastIfActive: true } });
  await old.close();
  const seen = record(await connect());
  await untilPasses(() => expect(seen).toEqual(['a']));
});

withRedis('turns wake-ups during a pass into one more pass, after it', async ({ connect }) => {
  const [one, two] = [await connect(), await connect()];
  const gate = Promise.withResolvers<void>();
  const seen = [record(one, () => gate.promise), record(two, () => gate.promise)];
  try {
    await wake(one, 'a');
    await eventually(() => seen.flat().length === 1);
    await wake(two, 'a', 'a', 'a', 'b');
    await eventually(() => seen.flat().includes('b'));
    expect(seen.flat().sort()).toEqual(['a', 'b']);
  } finally {
    // Closing waits for the jobs under way.
    gate.resolve();
  }
  await eventually(() => seen.flat().length > 2);
  await idle(one);
  expect(seen.flat().sort()).toEqual(['a', 'a', 'b']);
});

withRedis('keeps no secret of a failed job, and takes the next wake-up', async ({ connect }) => {
  const queues = await connect();
  const seen = record(queues, () => Promise.reject(new Error('postgresql://sk:hunter2@db is down')));
  for (const passes of [1, 2]) {
    await wake(queues, 'a');
    await idle(queues);
    expect(seen).toHaveLength(passes);
  }
  const failed = JSON.stringify(await queues.bullBoardAdapters()[0].getJobs(['failed'], 0, 9));
  expect(failed).toContain('is down');
  expect(failed).not.toContain('hunter2');
});

withRedis('starts without Redis, and resumes after a restart and after it was emptied', async ({ redis, open }) => {
  await redis.kill();
  const queues = open();
  const seen = record(queues);
  await wake(queues, 'lost');
  await expect(queues.ping()).rejects.toThrow('Redis cannot be reached');
  await redis.start();
  await sweepUntilSeen(queues, seen, 'after start');

  await redis.kill();
  await wake(queues, 'lost');
  await redis.start();
  await sweepUntilSeen(queues, seen, 'after restart');

  const client = new Redis(redis.url);
  await client.flushall();
  await client.script('FLUSH');
  client.disconnect();
  await sweepUntilSeen(queues, seen, 'after flush');
});

withRedis('does not hang on a frozen Redis', async ({ redis, connect }) => {
  const queues = await connect();
  const seen = record(queues);
  await queues.ping();
  redis.freeze();
  await wake(queues, 'a');
  await expect(queues.ping()).rejects.toThrow();
  redis.resume();
  await sweepUntilSeen(queues, seen, 'b');
});

withRedis("runs a killed worker's job again", async ({ redis, connect }) => {
  const queues = await connect();
  await wake(queues, 'a');
  const worker = fork('test/queue/stuck-worker.ts', [redis.url], {
    execArgv: ['--import', './scripts/typescript.mjs'],
  });
  await once(worker, 'message');
  worker.kill('SIGKILL');
  const seen = record(queues);
  await eventually(() => seen.includes('a'), { timeoutMs: 25_000 });
});

for (const state of ['up', 'dead']) {
  withRedis(`closes after the jobs under way while Redis is ${state}`, async ({ redis, connect }) => {
    const queues = await connect();
    const order: string[] = [];
    const gate = Promise.withResolvers<void>();
    const seen = record(queues, () => gate.promise.then(() => order.push('job')));
    // One wake-up alone: a second, during the job, would be another job.
    await wake(queues, 'a');
    await eventually(() => seen.includes('a'));
    if (state === 'dead') await redis.kill();
    setTimeout(gate.resolve, 300);
    await queues.close();
    expect(order).toEqual(['job']);
    if (state === 'up') expect((await (await connect()).counts()).provisioning.active).toBe(0);
  });
}

withRedis('closes when Redis was never up', async ({ redis, open }) => {
  await redis.kill();
  const queues = open();
  record(queues);
  await expect(queues.close()).resolves.toBeUndefined();
});
