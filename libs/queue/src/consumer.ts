import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, log, redactText, withLogContext } from '@app/telemetry';
import { Worker } from 'bullmq';
import { connectPatiently, keyPrefix, type RedisConnection } from './connection.js';
import { Slots } from './slots.js';
import { type JobData, type QueueName, type WakeUp, wakeUpOf } from './wake-up.js';

/** What Bull Board shows of a finished job. */
export interface JobResult {
  /** What the job did, and what its subject waits for now. */
  summary: string;
  /** The cause, if the work failed. The job then counts as failed. The handler has logged it. */
  failure?: string;
}

export type JobHandler = (wakeUp: WakeUp) => Promise<JobResult>;

const maxResultLength = 2000;
const acknowledgeTimeoutMs = 1000;
const noSlot: JobResult = { summary: 'Its tenant has its share of this worker. The sweep will wake it again.' };

/** Runs the jobs of one queue. A failed job is logged and not retried: its work is still due in PostgreSQL. */
export class Consumer {
  private readonly redis: RedisConnection;
  private readonly worker: Worker<JobData, string>;
  private readonly slots: Slots;
  private readonly running = new Set<Promise<unknown>>();
  /** Jobs that Redis still counts as active. */
  private readonly unacknowledged = new Set<string | undefined>();

  constructor(
    private readonly queue: QueueName,
    redisUrl: string,
    private readonly handler: JobHandler,
    concurrency: number,
  ) {
    this.slots = new Slots(concurrency);
    // `Queues` reports an outage once, for all connections.
    const onError = (error: Error): void => log.debug({ queue, error }, 'A queue worker lost Redis or a lock');
    this.redis = connectPatiently(redisUrl).on('error', onError);
    this.worker = new Worker<JobData, string>(queue, (job) => this.run(job.data), {
      connection: this.redis,
      prefix: keyPrefix(redisUrl),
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

  private async run(data: JobData): Promise<string> {
    const job = withLogContext({ clusterId: data.clusterId }, () => this.resultOf(data));
    this.running.add(job);
    const { summary, failure } = await job.finally(() => this.running.delete(job));
    if (failure === undefined) return safeToKeep(summary);
    const cause = `${safeToKeep(failure)}\n${safeToKeep(summary)}`;
    // A stack would only show this line.
    throw Object.assign(new Error(cause), { stack: cause });
  }

  private async resultOf(data: JobData): Promise<JobResult> {
    const leave = await this.slots.enter(data.tenant ?? '');
    if (!leave) return noSlot;
    try {
      return await this.handler(wakeUpOf(this.queue, data));
    } catch (error) {
      log.error({ queue: this.queue, error }, 'A job failed');
      return { failure: describeError(error), summary: "The worker's log has the details." };
    } finally {
      leave();
    }
  }
}

/** Redis keeps a job's result, so it must be short and hold no secret. */
function safeToKeep(text: string): string {
  return redactText(text).slice(0, maxResultLength);
}
