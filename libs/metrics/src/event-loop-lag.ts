import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Gauge, type Registry } from 'prom-client';

/** Node's default of 10 ms would wake an idle process a hundred times a second. */
export const SAMPLING_MS = 200;

/**
 * Replaces prom-client's gauges of the same names. Node records the time from one sample to the next, and prom-client
 * reports all of that as lag, so an idle process would seem to lag by the sampling interval.
 */
export function registerEventLoopLag(registry: Registry): void {
  const intervals = monitorEventLoopDelay({ resolution: SAMPLING_MS });
  intervals.enable();
  const lagOf = (nanoseconds: number): number => Math.max(0, nanoseconds / 1e9 - SAMPLING_MS / 1000);
  const statistics = {
    min: () => lagOf(intervals.min),
    max: () => lagOf(intervals.max),
    mean: () => lagOf(intervals.mean),
    stddev: () => intervals.stddev / 1e9,
    p50: () => lagOf(intervals.percentile(50)),
    p90: () => lagOf(intervals.percentile(90)),
    p99: () => lagOf(intervals.percentile(99)),
  };
  for (const [statistic, read] of Object.entries(statistics)) {
    const name = `nodejs_eventloop_lag_${statistic}_seconds`;
    registry.removeSingleMetric(name);
    new Gauge({
      name,
      help: `The ${statistic} of the event loop's lag since the last scrape.`,
      registers: [registry],
      collect() {
        this.set(intervals.count > 0 ? read() : 0);
        // A registry collects in the order of registration, so this is the last.
        if (statistic === 'p99') intervals.reset();
      },
    });
  }
}
