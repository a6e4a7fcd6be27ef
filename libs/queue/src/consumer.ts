import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, log, withLogContext } from '@app/telemetry';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { connectPatiently } from './connection.js';

export interface WakeUp {
  clusterId: string;
}

export type JobHandler = (clusterId: string) => Promise<unknown>;

const acknowledgeTimeoutMs = 1000;

/** Runs the jobs of one queue. A failed job is logged and not retried: its work is still due in PostgreSQL. */
export class Consumer {
  private readonly redis: Redis;
  private readonly worker: Worker<WakeUp>;
  private readonly running = new Set<Promise<unknown>>();
  /** Jobs that Redis still counts as active. */
  private readonly unacknowledged = new Set<string | undefined>();

  constructor(
    private readonly queue: string,
    redisUrl: string,
    private readonly handler: JobHandler,
    concurrency: number,
  ) {
    // `Queues` reports an outage once, for all connections.
    const onError = (error: Error): void => log.debug({ queue, error }, 'A queue worker lost Redis or a lock');
    this.redis = connectPatiently(redisUrl).on('error', onError);
    this.worker = new Worker<WakeUp>(queue, (job) => this.run(job.data.clusterId), {
      connection: this.redis,
      concurrency,
      // Together these free the key of a killed worker within six seconds.
      lockDuration: 4000,
      stalledInterval: 1000,
      maxStalledCount: 10,
      drainDelay: 2,
      runRetryDelay: 500,
    });
    this.worker.on('error', onError);
    this.worker.on('active', (job) => this.unacknowledged.add(job.id));
    this.worker.on('completed', (job) => this.unacknowledged.delete(job.id));
    this.worker.on('failed', (job) => this.unacknowledged.delete(job?.id));
    this.worker.on('lockRenewalFailed', (ids) => ids.forEach((id) => this.unacknowledged.delete(id)));
  }

  /** Waits for the jobs under way. BullMQ's own graceful close would also wait for a dead Redis, for ever. */
  async close(): Promise<void> {
    await this.worker.pause(true);
    await this.handlersFinished();
    const deadline = performance.now() + acknowledgeTimeoutMs;
    while (this.unacknowledged.size > 0 && this.redis.status === 'ready' && performance.now() < deadline) {
      await sleep(10);
    }
    await this.worker.close(true);
    await this.handlersFinished();
    this.redis.disconnect();
  }

  private async handlersFinished(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
  }

  private async run(clusterId: string): Promise<void> {
    const job = withLogContext({ clusterId }, async () => this.handler(clusterId));
    this.running.add(job);
    try {
      await job;
    } catch (error) {
      log.error({ queue: this.queue, clusterId, error }, 'A job failed');
      // eslint-disable-next-line preserve-caught-error -- Redis keeps this error, so it must hold no secret.
      throw new Error(describeError(error));
    } finally {
      this.running.delete(job);
    }
  }
}
