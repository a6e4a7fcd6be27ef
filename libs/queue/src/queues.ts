import { once } from 'node:events';
import { OutageLog } from '@app/telemetry';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import type { OnApplicationShutdown, OnModuleDestroy } from '@nestjs/common';
import { type JobsOptions, Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { connectFailingFast } from './connection.js';
import { Consumer, type JobHandler, type WakeUp } from './consumer.js';

export const queueNames = ['provisioning', 'deprovisioning', 'maintenance', 'webhooks'] as const;
export type QueueName = (typeof queueNames)[number];

export interface QueueCounts {
  waiting: number;
  active: number;
  /** How long the oldest waiting job has waited. */
  lagSeconds: number;
}

const batchSize = 500;
/** Enough finished jobs for Bull Board to show what is going on. */
const keptJobs = { removeOnComplete: { count: 50 }, removeOnFail: { count: 200 } };

/** Wake-ups for workers. They are hints: what is due is in PostgreSQL, and a sweep replaces any that get lost. */
export class Queues implements OnModuleDestroy, OnApplicationShutdown {
  readonly #url: string;
  private readonly redis: Redis;
  private readonly queues: Record<QueueName, Queue<WakeUp>>;
  private readonly consumers: Consumer[] = [];
  private readonly outage = new OutageLog('Redis');
  /** Until the first attempt to connect has ended, a command would fail though Redis is up. */
  private readonly firstAttempt: Promise<unknown>;
  private stopping?: Promise<unknown>;

  constructor(redisUrl: string) {
    this.#url = redisUrl;
    this.redis = connectFailingFast(redisUrl);
    this.redis.on('error', (error) => this.outage.failed(error)).on('ready', () => this.outage.succeeded());
    this.firstAttempt = once(this.redis, 'ready', { signal: AbortSignal.timeout(5000) }).catch(() => {});
    this.queues = byQueue(queueNames.map((name) => this.open(name)));
  }

  /**
   * Asks for a pass. Wake-ups for a cluster that is waiting merge into one, and those that arrive during its pass
   * into one more pass after it. Never throws, and does not wait for a Redis that is down.
   */
  wake(queue: QueueName, clusterId: string): Promise<void> {
    const { name, data, opts } = jobFor(clusterId);
    return this.send(() => this.queues[queue].add(name, data, opts));
  }

  async wakeMany(queue: QueueName, clusterIds: readonly string[]): Promise<void> {
    if (clusterIds.length === 0) return;
    await this.send(async () => {
      for (let start = 0; start < clusterIds.length; start += batchSize) {
        await this.queues[queue].addBulk(clusterIds.slice(start, start + batchSize).map(jobFor));
      }
    });
  }

  /** Runs `handler` for each wake-up, until `stopProcessing`. */
  process(queue: QueueName, handler: JobHandler, { concurrency }: { concurrency: number }): void {
    if (!this.stopping) this.consumers.push(new Consumer(queue, this.#url, handler, concurrency));
  }

  /** Rejects while Redis is down, as do `counts`, `ping` and `evictionPolicy`. */
  async waiting(queue: QueueName): Promise<number> {
    await this.connected();
    return this.queues[queue].getWaitingCount();
  }

  async counts(): Promise<Record<QueueName, QueueCounts>> {
    await this.connected();
    return byQueue(await Promise.all(queueNames.map((name) => countJobs(this.queues[name]))));
  }

  async ping(): Promise<void> {
    await this.connected();
    await this.redis.ping();
  }

  /** Null if the server does not say. Read from INFO, since hosted servers often forbid CONFIG. */
  async evictionPolicy(): Promise<string | null> {
    await this.connected();
    return /^maxmemory_policy:(\S+)/m.exec(await this.redis.info('memory'))?.[1] ?? null;
  }

  bullBoardAdapters(): BullMQAdapter[] {
    return queueNames.map((name) => new BullMQAdapter(this.queues[name], { readOnlyMode: true }));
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

  onModuleDestroy(): Promise<void> {
    return this.stopProcessing();
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }

  private open(name: QueueName): Queue<WakeUp> {
    const queue = new Queue<WakeUp>(name, {
      connection: this.redis,
      defaultJobOptions: keptJobs,
      // Without these, a queue made while Redis is down hangs or stays broken.
      skipWaitingForReady: true,
      skipVersionCheck: true,
    });
    // It only repeats the connection's errors.
    return queue.on('error', () => {});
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
    if (this.redis.status !== 'ready') throw new Error('Cannot reach Redis. Check that it is up, and REDIS_URL.');
  }
}

function jobFor(clusterId: string): { name: string; data: WakeUp; opts: JobsOptions } {
  return { name: 'pass', data: { clusterId }, opts: { deduplication: { id: clusterId, keepLastIfActive: true } } };
}

async function countJobs(queue: Queue<WakeUp>): Promise<QueueCounts> {
  const [waiting, active, [oldest]] = await Promise.all([
    queue.getWaitingCount(),
    queue.getActiveCount(),
    queue.getWaiting(0, 0),
  ]);
  return { waiting, active, lagSeconds: oldest ? Math.max(0, Date.now() - oldest.timestamp) / 1000 : 0 };
}

function byQueue<T>(values: T[]): Record<QueueName, T> {
  return Object.fromEntries(queueNames.map((name, index) => [name, values[index]])) as Record<QueueName, T>;
}
