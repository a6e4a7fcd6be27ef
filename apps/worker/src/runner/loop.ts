import { OutageLog } from '@app/telemetry';

/** However soon the next round is wanted, a loop rests for twice as long as its last round took, within these bounds. */
const MIN_REST_MS = 25;
const MAX_REST_MS = 100;

/** Background work that starts now and repeats until `stop`. A round that fails is logged, and the next follows as usual. */
export class Loop {
  private readonly outage: OutageLog;
  private timer?: NodeJS.Timeout;
  private running?: Promise<void>;
  private nextAt = Infinity;
  private restsUntil = 0;
  private stopped = false;

  constructor(
    subject: string,
    private readonly intervalMs: number,
    private readonly work: () => Promise<unknown>,
  ) {
    this.outage = new OutageLog(subject);
    this.runWithin(0);
  }

  /** Brings the next round forward. */
  runWithin(delayMs: number): void {
    const at = performance.now() + delayMs;
    if (at >= this.nextAt) return;
    this.nextAt = at;
    if (!this.running) this.schedule();
  }

  /** Waits for the round under way. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.stopped) return;
    const delayMs = Math.max(this.nextAt, this.restsUntil) - performance.now();
    this.timer = setTimeout(() => void (this.running = this.round()), Math.max(delayMs, 0));
  }

  private async round(): Promise<void> {
    const startedAt = performance.now();
    this.nextAt = startedAt + this.intervalMs;
    await this.work().then(
      () => this.outage.succeeded(),
      (error: unknown) => this.outage.failed(error),
    );
    const endedAt = performance.now();
    this.restsUntil = endedAt + Math.min(Math.max(2 * (endedAt - startedAt), MIN_REST_MS), MAX_REST_MS);
    this.running = undefined;
    this.schedule();
  }
}
