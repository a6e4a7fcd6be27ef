import { Queues } from '@app/queue';
import { SweepRepository } from '@app/store';
import { OutageLog } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';

const INTERVAL_MS = 500;
const MIN_INTERVAL_MS = 25;
const BATCH_SIZE = 500;
/** With this many jobs waiting the workers have enough to do, and most due clusters are among them. */
const BUSY_QUEUE = 100;
/** Yet a lost job must not wait for ever behind a queue that stays busy. */
const MAX_SKIP_MS = 3000;

/** Wakes the clusters that are due. It is both the timer for due times and the remedy for jobs that Redis lost. */
@Injectable()
export class Sweep {
  private readonly outage = new OutageLog('The sweep');
  private readonly sweptAt = { provisioning: 0, deprovisioning: 0 };
  private timer?: NodeJS.Timeout;
  private nextAt = Infinity;
  private running?: Promise<void>;
  private stopped = false;

  constructor(
    private readonly sweeps: SweepRepository,
    private readonly queues: Queues,
    private readonly fleet: Fleet,
  ) {}

  /** Makes sure of a sweep by then, for a due time that the last sweep could not know of. */
  expectIn(delayMs: number): void {
    const at = performance.now() + Math.min(Math.max(delayMs, MIN_INTERVAL_MS), INTERVAL_MS);
    if (this.stopped || at >= this.nextAt) return;
    this.nextAt = at;
    if (!this.running) this.schedule();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => {
        this.nextAt = performance.now() + INTERVAL_MS;
        this.running = this.sweep().finally(() => {
          this.running = undefined;
          if (!this.stopped) this.schedule();
        });
      },
      Math.max(this.nextAt - performance.now(), MIN_INTERVAL_MS),
    );
  }

  private async sweep(): Promise<void> {
    try {
      // First, so that a time which comes during this sweep is not missed by both queries.
      const seconds = await this.sweeps.secondsToNextDue();
      if (seconds !== null) this.expectIn(seconds * 1000);
      await this.fleet.markDiffering();
      await this.wakeDue('deprovisioning');
      await this.wakeDue('provisioning');
      this.outage.succeeded();
    } catch (error) {
      this.outage.failed(error);
    }
  }

  private async wakeDue(queue: 'provisioning' | 'deprovisioning'): Promise<void> {
    const maySkip = performance.now() - this.sweptAt[queue] < MAX_SKIP_MS;
    if (maySkip && (await this.queues.waiting(queue)) >= BUSY_QUEUE) return;
    this.sweptAt[queue] = performance.now();
    await this.queues.wakeMany(
      queue,
      await this.sweeps.due({ deleting: queue === 'deprovisioning', limit: BATCH_SIZE }),
    );
  }
}
