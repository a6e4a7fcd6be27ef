import { Fault, OutageLog } from '@app/telemetry';

export type Outcome<Answer> = { answer: Answer; fault?: undefined } | { answer?: undefined; fault: Fault };

/** Asks something that may be down or may hang, and logs an outage once rather than at every failure. */
export class Probe<Answer> {
  private readonly outage: OutageLog;
  /** Callers share a run under way, so that however many come they cannot flood what is asked. */
  private running?: Promise<Answer>;

  constructor(
    private readonly subject: string,
    private readonly timeoutMs: number,
    private readonly run: () => Promise<Answer>,
  ) {
    this.outage = new OutageLog(subject);
  }

  /** Never rejects. Silence, and a failure that names no fault, count as `unreachable`. */
  async ask(): Promise<Outcome<Answer>> {
    this.running ??= Promise.try(this.run).finally(() => (this.running = undefined));
    const { promise: tooSlow, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(new Error(`No answer within ${this.timeoutMs} ms`)), this.timeoutMs);
    try {
      const answer = await Promise.race([this.running, tooSlow]);
      this.outage.succeeded();
      return { answer };
    } catch (error) {
      this.outage.failed(error);
      if (error instanceof Fault) return { fault: error };
      return { fault: new Fault('unreachable', `${this.subject} cannot be reached.`, 'The log has the cause.', error) };
    } finally {
      clearTimeout(timer);
    }
  }
}
