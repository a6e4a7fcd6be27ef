import { OutageLog } from '@app/telemetry';

/** Asks something that may be down or may hang, and logs an outage once rather than at every failure. */
export class Probe<Answer> {
  private readonly outage: OutageLog;
  /** Callers share a run under way, so that however many come they cannot flood what is asked. */
  private running?: Promise<Answer>;

  constructor(
    subject: string,
    private readonly timeoutMs: number,
    private readonly run: () => Promise<Answer>,
  ) {
    this.outage = new OutageLog(subject);
  }

  /** Null if it fails, or does not answer in time. */
  async ask(): Promise<Answer | null> {
    this.running ??= Promise.try(this.run).finally(() => (this.running = undefined));
    const { promise: tooSlow, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(new Error(`No answer within ${this.timeoutMs} ms`)), this.timeoutMs);
    try {
      const answer = await Promise.race([this.running, tooSlow]);
      this.outage.succeeded();
      return answer;
    } catch (error) {
      this.outage.failed(error);
      return null;
    } finally {
      clearTimeout(timer);
    }
  }
}
