import { once } from 'node:events';
import { OutageLog } from '@app/telemetry';
import { Batches } from '@app/turns';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import type { OnApplicationShutdown } from '@nestjs/common';
import { Queue } from 'bullmq';
import { connectFailingFast, keyPrefix, type RedisConnection } from './connection.js';
import { Consumer, type JobHandler } from './consumer.js';
import { redisFault, tryToWrite } from './faults.js';
import { assignRounds } from './rounds.js';
import { type JobData, jobOf, keyOf, type QueueName, queueNames, type Subject } from './wake-up.js';

export interface QueueCounts {
  waiting: number;
  active: number;
  /** How long the oldest waiting job has waited. */
  lagSeconds: number;
}

interface Wanted extends Subject {
  reason: string;
}

const batchSize = 500;
/** In a burst, a wake-up waits for others to share its calls to Redis. */
const burstPace = { msPerCall: 25, maxMs: 100, enough: batchSize };
/** Enough finished jobs for Bull Board to show what is going on. */
const keptJobs = { removeOnComplete: { count: 50 }, removeOnFail: { count: 200 } };

/** Wake-ups for workers. They are hints: what is due is in PostgreSQL, and a sweep replaces any that get lost. */
export class Queues implements OnApplicationShutdown {
  readonly #url: string;
  private readonly redis: RedisConnection;
  private readonly queues: Record<QueueName, Queue<JobData>>;
  private readonly consumers: Consumer[] = [];
  private readonly wanted = byQueue(
    queueNames.map((name) => new Batches<Wanted, void>((wanted) => this.add(name, wanted).then(() => []), burstPace)),
  );
  private readonly outage = new OutageLog('Redis');
  /** Until the first attempt to connect has ended, a command would fail though Redis is up. */
  private readonly firstAttempt: Promise<unknown>;
  private lastConnectionError?: unknown;
  private stopping?: Promise<unknown>;

  constructor(redisUrl: string) {
    this.#url = redisUrl;
    this.redis = connectFailingFast(redisUrl);
    this.redis.on('error', (error) => this.outage.failed(error)).on('ready', () => this.outage.succeeded());
    this.redis.on('error', (error) => (this.lastConnectionError = error));
    this.redis.on('ready', () => (this.lastConnectionError = undefined));
    this.firstAttempt = once(this.redis, 'ready', { signal: AbortSignal.timeout(5000) }).catch(() => {});
    this.queues = byQueue(queueNames.map((name) => this.open(name)));
  }

  /**
   * Asks for a job, in its tenant's turn. Wake-ups for a subject that is waiting merge into one, and those that arrive
   * during its job into one more job after it. Never throws, and does not wait for a Redis that is down.
   */
  wake(queue: QueueName, { id, name, tenant, webhook }: Subject, reason: string): Promise<void> {
    return this.wanted[queue].add({ id, name, tenant, webhook, reason });
  }

  wakeMany(queue: QueueName, subjects: readonly Subject[], reason: string): Promise<void> {
    return this.add(
      queue,
      subjects.map((subject) => ({ ...subject, reason })),
    );
  }

  /** Runs `handler` for each wake-up, until `stopProcessing`. */
  process(queue: QueueName, handler: JobHandler, { concurrency }: { concurrency: number }): void {
    if (!this.stopping) this.consumers.push(new Consumer(queue, this.#url, handler, concurrency));
  }

  /** Rejects while Redis is down, as do `ping` and `evictionPolicy`. */
  async counts(): Promise<Record<QueueName, QueueCounts>> {
    await this.connected();
    return byQueue(await Promise.all(queueNames.map((name) => countJobs(this.queues[name]))));
  }

  /** Rejects with a `Fault` unless Redis would take a job. */
  async ping(): Promise<void> {
    await this.connected();
    await tryToWrite(this.redis, keyPrefix(this.#url));
  }

  /** Null if the server does not say. Read from INFO, since hosted servers often forbid CONFIG. */
  async evictionPolicy(): Promise<string | null> {
    await this.connected();
    return /^maxmemory_policy:(\S+)/m.exec(await this.redis.info('memory'))?.[1] ?? null;
  }

  bullBoardAdapters(): BullMQAdapter[] {
    return queueNames.map((name) => new BullMQAdapter(this.queues[name], { readOnlyMode: true, externalJobUrl }));
  }

  /** Takes no more jobs, and waits for those under way. Wake-ups can still be sent. */
  async stopProcessing(): Promise<void> {
    await (this.stopping ??= Promise.all(this.consumers.map((consumer) => consumer.close())));
  }

  async close(): Promise<void> {
    await this.stopProcessing();
    await Promise.all(Object.values(this.queues).map((queue) => queue.close()));
    this.redis.disconnect();
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }

  private open(name: QueueName): Queue<JobData> {
    const queue = new Queue<JobData>(name, {
      connection: this.redis,
      prefix: keyPrefix(this.#url),
      defaultJobOptions: keptJobs,
      // Without these, a queue made while Redis is down hangs or stays broken.
      skipWaitingForReady: true,
      skipVersionCheck: true,
    });
    // It only repeats the connection's errors.
    return queue.on('error', () => {});
  }

  private async add(name: QueueName, wanted: Wanted[]): Promise<void> {
    const distinct = [...new Map(wanted.map((each) => [keyOf(each), each])).values()];
    for (let start = 0; start < distinct.length; start += batchSize) {
      await this.send(async () => {
        const batch = distinct.slice(start, start + batchSize);
        const rounds = await assignRounds(this.redis, this.queues[name], batch);
        const jobs = batch.map((subject, index) => ({
          ...jobOf(name, subject, subject.reason),
          opts: { priority: rounds[index], deduplication: { id: keyOf(subject), keepLastIfActive: true } },
        }));
        const needed = jobs.filter(({ opts }) => opts.priority !== 0);
        // A pipeline costs more than the one command in it.
        if (needed.length > 1) await this.queues[name].addBulk(needed);
        else if (needed[0]) await this.queues[name].add(needed[0].name, needed[0].data, needed[0].opts);
      });
    }
  }

  private async send(add: () => Promise<unknown>): Promise<void> {
    try {
      await this.connected();
      await add();
      this.outage.succeeded();
    } catch (error) {
      this.outage.failed(error);
    }
  }

  private async connected(): Promise<void> {
    await this.firstAttempt;
    if (this.redis.status !== 'ready') throw redisFault(this.lastConnectionError);
  }
}

function externalJobUrl({ data }: { data: JobData }): { displayText: string; href: string } {
  return data.clusterId
    ? { displayText: "The cluster's page", href: `/clusters/${encodeURIComponent(data.clusterId)}` }
    : { displayText: 'The console', href: '/' };
}

/** Jobs wait as `prioritized`, but for those that 0.1.0 added and those of a killed worker. The oldest is near the front. */
async function countJobs(queue: Queue<JobData>): Promise<QueueCounts> {
  const [waiting, active, first] = await Promise.all([
    queue.getJobCountByTypes('waiting', 'prioritized'),
    queue.getActiveCount(),
    queue.getJobs(['waiting', 'prioritized'], 0, 19, true),
  ]);
  // A job that has gone since its id was read is undefined.
  const ages = first.map((job) => (job ? Date.now() - job.timestamp : 0));
  return { waiting, active, lagSeconds: Math.max(0, ...ages) / 1000 };
}

function byQueue<T>(values: T[]): Record<QueueName, T> {
  return Object.fromEntries(queueNames.map((name, index) => [name, values[index]])) as Record<QueueName, T>;
}
