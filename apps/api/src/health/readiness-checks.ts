import type { Readiness } from '@app/contract';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/index.js';
import { Probe } from './probe.js';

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
  private readonly probes = new Map<ReadinessCheck, Probe<true>>();

  register(check: ReadinessCheck): void {
    const timeoutMs = TIMEOUT_MS[check.essential ? 'essential' : 'other'];
    const run = (): Promise<true> => check.run().then(() => true);
    this.probes.set(check, new Probe(`The readiness check "${check.name}"`, timeoutMs, run));
  }

  /** Throws a 503 that names each essential part that is down. */
  async report(): Promise<Readiness> {
    const results = await Promise.all(
      [...this.probes].map(async ([check, probe]) => ({ ...check, up: (await probe.ask()) !== null })),
    );
    const checks = Object.fromEntries(results.map(({ name, up }) => [name, up ? 'up' : 'down'] as const));
    const down = results.filter(({ up }) => !up);
    const detail = down.map(({ whenDown }) => whenDown).join(' ');
    if (down.some(({ essential }) => essential)) throw new Problem(503, 'not_ready', detail, { checks });
    return down.length === 0 ? { status: 'ok', checks } : { status: 'degraded', checks, detail };
  }
}
