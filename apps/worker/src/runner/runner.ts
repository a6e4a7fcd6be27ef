import { setMaxListeners } from 'node:events';
import { type JobResult, Queues, type WakeUp } from '@app/queue';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Chore } from './chore.js';
import { Job } from './job.js';
import { Lease } from './lease.js';
import { Loop } from './loop.js';

/** A renewal skips a row that is locked at that instant, so a lease must outlast more than one. */
const RENEWALS_PER_LEASE = 4;
const NOTHING_CLAIMED: JobResult = { summary: 'Nothing was due, or another job is doing it.' };

/** One kind of job in this process. */
interface Kind {
  job: Job<unknown>;
  held: Set<Lease>;
  sweep: Loop;
}

/**
 * Runs every `Job` and `Chore`. A wake-up from BullMQ claims a row, whose lease is renewed while the work lasts. A sweep wakes
 * the rows that are due, so it is both the timer for due times and the remedy for wake-ups that Redis lost.
 */
@Injectable()
export class Runner implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly loops: Loop[] = [];

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly queues: Queues,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  onApplicationBootstrap(): void {
    for (const { instance } of this.discovery.getProviders()) {
      if (instance instanceof Job) void this.start(instance);
      if (instance instanceof Chore) this.repeat(instance);
    }
  }

  /** Leases are renewed until the last job has ended. */
  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.queues.stopProcessing();
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  private repeat(chore: Chore): void {
    const finish = async (): Promise<void> => {
      while (!this.stopping.signal.aborted && (await chore.step()));
    };
    this.loops.push(new Loop(chore.name, chore.everySeconds * 1000, finish));
  }

  private async start(job: Job<unknown>): Promise<void> {
    await job.ready?.();
    if (this.stopping.signal.aborted) return;
    const sweep = new Loop(`The sweep for ${job.name}`, job.sweepSeconds * 1000, () => this.sweep(kind));
    const kind: Kind = { job, held: new Set(), sweep };
    const renewalMs = (job.table.leaseSeconds * 1000) / RENEWALS_PER_LEASE;
    this.loops.push(sweep, new Loop(`Renewing the leases of ${job.name}`, renewalMs, () => this.renew(kind)));
    for (const queue of job.queues) this.queues.process(queue, (wakeUp) => this.work(kind, wakeUp), job);
  }

  private async work({ job, held, sweep }: Kind, wakeUp: WakeUp): Promise<JobResult> {
    let last = NOTHING_CLAIMED;
    let failure: string | undefined;
    while (!this.stopping.signal.aborted) {
      const lease = new Lease(wakeUp, job.table.leaseSeconds, this.stopping.signal);
      const claim = await job.claim(lease);
      if (claim === null) break;
      held.add(lease);
      const result = await job.run(claim, lease).finally(() => held.delete(lease));
      if (result.sweepInSeconds !== undefined) sweep.runWithin(result.sweepInSeconds * 1000);
      last = result;
      failure ??= result.failure;
      if (!result.again) break;
    }
    return { summary: last.summary, failure };
  }

  private async sweep({ job, sweep }: Kind): Promise<void> {
    // First, so that a time which comes during this sweep is not missed by both queries.
    const seconds = await job.prepareSweep?.();
    if (typeof seconds === 'number') sweep.runWithin(seconds * 1000);
    for (const queue of job.queues) await this.queues.wakeMany(queue, await job.due(queue), 'The sweep found it due.');
  }

  private async renew({ job, held }: Kind): Promise<void> {
    if (held.size === 0) return;
    const askedAt = performance.now();
    const renewed = new Set(await job.table.renew([...held]));
    for (const lease of held) if (renewed.has(lease.token)) lease.renewedAt = askedAt;
  }
}
