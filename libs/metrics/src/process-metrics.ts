import { type RequestRecord, VERBS } from '@app/gardener';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { registerEventLoopLag, SAMPLING_MS } from './event-loop-lag.js';

export type Role = 'api' | 'worker';

const RESULTS = ['ok', 'refused', 'denied', 'throttled', 'server_error', 'no_answer'] as const;

/** These are gauges named like counters, which Prometheus's linter refuses. Each has a twin without the suffix. */
const MISNAMED = ['nodejs_active_handles_total', 'nodejs_active_requests_total', 'nodejs_active_resources_total'];

function resultOf(status: number): (typeof RESULTS)[number] {
  if (status === 0) return 'no_answer';
  if (status === 401 || status === 403) return 'denied';
  if (status === 429) return 'throttled';
  if (status >= 500) return 'server_error';
  return status < 300 ? 'ok' : 'refused';
}

/** What one process knows about itself. Add these up across replicas. */
export class ProcessMetrics {
  readonly registry = new Registry();

  private readonly gardenRequests = new Counter({
    name: 'shootkeeper_garden_requests_total',
    help: 'Requests to the garden. "refused" includes the 404 and 409 of normal work.',
    labelNames: ['verb', 'result'],
    registers: [this.registry],
  });

  private readonly gardenSeconds = new Histogram({
    name: 'shootkeeper_garden_request_duration_seconds',
    help: 'How long the garden took to answer, without the wait for our own rate limit.',
    labelNames: ['verb'],
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10],
    registers: [this.registry],
  });

  constructor(readonly role: Role) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: SAMPLING_MS });
    registerEventLoopLag(this.registry);
    for (const name of MISNAMED) this.registry.removeSingleMetric(name);

    const help = 'Always 1. Its absence means that no process of this role is being scraped.';
    new Gauge({ name: 'shootkeeper_up', help, labelNames: ['role'], registers: [this.registry] }).set({ role }, 1);

    // Prometheus sees no increase in a series that first appears at 1.
    for (const verb of VERBS) {
      this.gardenSeconds.zero({ verb });
      for (const result of RESULTS) this.gardenRequests.inc({ verb, result }, 0);
    }
  }

  readonly countGardenRequest = ({ verb, status, seconds }: RequestRecord): void => {
    this.gardenRequests.inc({ verb, result: resultOf(status) });
    this.gardenSeconds.observe({ verb }, seconds);
  };
}
