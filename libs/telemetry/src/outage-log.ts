import { describeFailure } from './fault.js';
import { log, type Logger } from './log.js';

const reminderMs = 60_000;

/** Logs something that fails again and again: when it begins, once a minute while it lasts, and when it ends. */
export class OutageLog {
  private failures = 0;
  private loggedAt = 0;

  constructor(
    private readonly subject: string,
    private readonly target: Logger = log,
  ) {}

  failed(error: unknown): void {
    this.failures += 1;
    if (this.failures > 1 && performance.now() - this.loggedAt < reminderMs) return;
    this.loggedAt = performance.now();
    this.target.warn({ cause: describeFailure(error), failures: this.failures }, `${this.subject} is failing`);
  }

  succeeded(): void {
    if (this.failures > 0) this.target.info({ failures: this.failures }, `${this.subject} works again`);
    this.failures = 0;
  }
}
