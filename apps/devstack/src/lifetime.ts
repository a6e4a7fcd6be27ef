const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Knows what has been started, so that a signal or a crash at any moment stops it all, last first. */
export class Lifetime {
  private readonly parts: { stop(): Promise<unknown> }[] = [];
  private readonly end = Promise.withResolvers<void>();
  private readonly stopping = new AbortController();
  /** Aborted once stopping begins. */
  readonly signal = this.stopping.signal;

  constructor() {
    // They stay on: under npm, one Ctrl-C arrives several times.
    for (const signal of STOP_SIGNALS) process.on(signal, () => this.end.resolve());
  }

  readonly fail = (error: Error): void => this.end.reject(error);

  keep<Part extends { stop(): Promise<unknown> }>(part: Part): Part {
    this.parts.push(part);
    return part;
  }

  /** Starts things and keeps them running. Resolves after a signal and rejects after a failure, with all stopped. */
  async run(start: () => Promise<void>): Promise<void> {
    start().catch(this.fail);
    try {
      await this.end.promise;
      console.log('\nStopping ...');
    } finally {
      this.stopping.abort();
      for (let part = this.parts.pop(); part; part = this.parts.pop()) await part.stop().catch(console.error);
    }
  }
}
