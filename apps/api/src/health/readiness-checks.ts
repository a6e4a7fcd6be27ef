import type { Readiness } from '@app/contract';
import { OutageLog } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/index.js';

export interface ReadinessCheck {
  name: string;
  /** Whether the api cannot serve while this is down. */
  essential: boolean;
  /** What `/readyz` says while it is down. The route is open, so the error itself goes to the log alone. */
  whenDown: string;
  /** Rejects if the part is down. */
  run(): Promise<unknown>;
}

/** The api can serve without the other parts, so a slow one must not make a probe time out. */
const TIMEOUT_MS = { essential: 3000, other: 900 };

/** What `/readyz` looks at. A feature adds its own check with `register`. */
@Injectable()
export class ReadinessChecks {
  private readonly probes: Probe[] = [];

  register(check: ReadinessCheck): void {
    this.probes.push(new Probe(check));
  }

  /** Throws a 503 that names each essential part that is down. */
  async report(): Promise<Readiness> {
    const results = await Promise.all(this.probes.map(async (probe) => ({ ...probe.check, up: await probe.isUp() })));
    const checks = Object.fromEntries(results.map(({ name, up }) => [name, up ? 'up' : 'down'] as const));
    const down = results.filter(({ up }) => !up);
    const detail = down.map(({ whenDown }) => whenDown).join(' ');
    if (down.some(({ essential }) => essential)) throw new Problem(503, 'not_ready', detail, { checks });
    return down.length === 0 ? { status: 'ok', checks } : { status: 'degraded', checks, detail };
  }
}

class Probe {
  private readonly outage: OutageLog;
  /** Callers share a run under way, so that an open route cannot be used to flood what it checks. */
  private running?: Promise<unknown>;

  constructor(readonly check: ReadinessCheck) {
    this.outage = new OutageLog(`The readiness check "${check.name}"`);
  }

  async isUp(): Promise<boolean> {
    this.running ??= Promise.try(() => this.check.run()).finally(() => (this.running = undefined));
    const { promise: tooSlow, reject } = Promise.withResolvers<never>();
    const timeoutMs = TIMEOUT_MS[this.check.essential ? 'essential' : 'other'];
    const timer = setTimeout(() => reject(new Error(`No answer within ${timeoutMs} ms`)), timeoutMs);
    try {
      await Promise.race([this.running, tooSlow]);
      this.outage.succeeded();
      return true;
    } catch (error) {
      this.outage.failed(error);
      return false;
    } finally {
      clearTimeout(timer);
    }
  }
}
