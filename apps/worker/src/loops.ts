import { setTimeout as sleep } from 'node:timers/promises';
import { OutageLog } from '@app/telemetry';

/** Background work that repeats until shutdown. A round that fails is logged, and the next one follows as usual. */
export class Loops {
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>[] = [];

  get stopped(): boolean {
    return this.stopping.signal.aborted;
  }

  repeat(subject: string, intervalMs: number, work: () => Promise<void>): void {
    this.running.push(this.run(new OutageLog(subject), intervalMs, work));
  }

  /** Waits for the rounds under way. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
  }

  private async run(outage: OutageLog, intervalMs: number, work: () => Promise<void>): Promise<void> {
    while (!this.stopped) {
      await work().then(
        () => outage.succeeded(),
        (error: unknown) => outage.failed(error),
      );
      await sleep(intervalMs, undefined, { signal: this.stopping.signal }).catch(() => {});
    }
  }
}
