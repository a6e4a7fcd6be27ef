import { randomUUID } from 'node:crypto';
import type { WakeUp } from '@app/queue';

/** A worker's hold on one row. It is timed from before PostgreSQL was asked, so it never seems longer than it is. */
export class Lease {
  readonly id: string;
  readonly webhook?: string;
  readonly token: string = randomUUID();
  renewedAt = performance.now();

  constructor(
    { id, webhook }: WakeUp,
    private readonly seconds: number,
    /** Aborts when the worker is told to stop. The worker waits for the work, so long work should then end early. */
    readonly stopping: AbortSignal,
  ) {
    this.id = id;
    this.webhook = webhook;
  }

  /** At 0, another worker may have taken the row further, and what this one decided is out of date. */
  get secondsLeft(): number {
    return Math.max(0, this.seconds - (performance.now() - this.renewedAt) / 1000);
  }
}
