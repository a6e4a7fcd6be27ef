import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLING_MS } from './event-loop-lag.js';
import { ProcessMetrics } from './process-metrics.js';

const { registry } = new ProcessMetrics('api');
const scrape = async (statistic: string) =>
  Number(new RegExp(`^nodejs_eventloop_lag_${statistic}_seconds (.*)`, 'm').exec(await registry.metrics())![1]);

it('does not count the sampling interval as lag', async () => {
  // A busy machine adds real lag, so this waits for one calm sample. prom-client's value is never under the interval.
  let least = Infinity;
  for (let tries = 0; tries < 50 && least >= SAMPLING_MS / 2000; tries += 1) {
    await sleep(3 * SAMPLING_MS);
    least = await scrape('min');
  }
  expect(least).toBeLessThan(SAMPLING_MS / 2000);
});

it('reports a blocked event loop', async () => {
  await sleep(2 * SAMPLING_MS);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3 * SAMPLING_MS);
  await sleep(SAMPLING_MS);
  expect(await scrape('max')).toBeGreaterThan(SAMPLING_MS / 1000);
});
