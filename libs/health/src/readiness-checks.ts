import { Fault } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Probe } from './probe.js';

export interface ReadinessCheck {
  /** The key in `checks`. */
  name: string;
  /** For sentences, as in "Redis cannot be reached". */
  subject: string;
  /** Whether the process is of no use while this is down. */
  essential: boolean;
  /** A sentence on what follows while it is down. */
  consequence?: string;
  /** If the part is down, it rejects or gives its faults. The route is open, so other errors are only logged. */
  run(): Promise<Fault[] | void> | Fault[];
}

export interface Report {
  status: 'ok' | 'degraded' | 'not_ready';
  checks: Record<string, 'up' | 'down'>;
  detail?: string;
}

/** The process can serve without the other parts, so a slow one must not make a kubelet's probe time out. */
const TIMEOUT_MS = { essential: 3000, other: 900 };

const MAX_SENTENCES = 10;

/** What `/readyz` looks at. A feature adds its own check with `register`. */
@Injectable()
export class ReadinessChecks {
  private readonly registered = new Map<string, ReadinessCheck & { probe: Probe<unknown> }>();

  register(check: ReadinessCheck): void {
    const probe = new Probe(check.subject, TIMEOUT_MS[check.essential ? 'essential' : 'other'], async () => {
      const [first, ...others] = (await check.run()) ?? [];
      if (!first) return;
      const join = (part: 'message' | 'remedy'): string => firstFew([first, ...others].map((fault) => fault[part]));
      throw new Fault(first.kind, join('message'), join('remedy'), first.cause);
    });
    this.registered.set(check.name, { ...check, probe });
  }

  async faultOf(name: string): Promise<Fault | undefined> {
    return (await this.registered.get(name)?.probe.ask())?.fault;
  }

  async report(): Promise<Report> {
    const results = await Promise.all(
      [...this.registered.values()].map(async (check) => ({ ...check, fault: await this.faultOf(check.name) })),
    );
    const checks = Object.fromEntries(results.map(({ name, fault }) => [name, fault ? 'down' : 'up'] as const));
    const down = results.filter(({ fault }) => fault);
    if (down.length === 0) return { status: 'ok', checks };
    const status = down.some(({ essential }) => essential) ? 'not_ready' : 'degraded';
    const sentences = down.flatMap(({ fault }) => [fault?.message, fault?.remedy]);
    if (status === 'degraded') sentences.push(...down.map(({ consequence }) => consequence));
    return { status, checks, detail: [...new Set(sentences)].filter(Boolean).join(' ') };
  }
}

function firstFew(sentences: string[]): string {
  const distinct = [...new Set(sentences)];
  const rest = distinct.splice(MAX_SENTENCES);
  return [...distinct, ...(rest.length > 0 ? [`There are ${rest.length} more.`] : [])].join(' ');
}
