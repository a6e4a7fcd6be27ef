import { atRate, range } from '../clients/pacing.js';
import { giveWay } from '../stack/priority.js';
import type { Stack } from '../stack/stack.js';
import { listOf, percentile, spreadOf } from '../statistics.js';
import type { Row } from './row.js';

const PER_SECOND = 200;

/** Creates and deletes in turn. It leaves more work than the garden can do, so it is the last row on its stack. */
export const accept: Row = async function* (stack, { accepts }) {
  const count = Math.min(accepts, Math.floor(stack.fleet.length / 4) * 2);

  // A round to warm up, one for the api alone, and two while the worker and the garden work off all that.
  await stack.runWorkers(0);
  await offer(stack, count);
  yield { what: 'Accepting at 200 a second with the worker stopped, p99', ...(await offer(stack, count)) };
  await stack.runWorkers(1);
  yield {
    what: 'Accepting at 200 a second with the garden competing for the cores, p99',
    ...(await offer(stack, count)),
  };
  await giveWay(stack.garden.pid);
  yield {
    what: 'Accepting 200 requests a second, with the garden at low priority, p99',
    ...{ ...(await offer(stack, count)), target: ['under', 50], headline: 5 },
  };
};

/** Each time runs from when the request was due, so a stall counts against all that it held up. */
async function offer(stack: Stack, count: number) {
  const api = stack.provisioner;
  const before = stack.cpu();
  const ms = await atRate(range(count), PER_SECOND, async (index, dueAt) => {
    if (index % 2) await api.send('DELETE', `/v1/clusters/${stack.fleet.pop()!.id}`);
    else await api.send('POST', '/v1/clusters', { name: stack.names(1)[0], plan: 'small' });
    return performance.now() - dueAt;
  });
  const cpu = listOf(stack.cpuSince(before, count));
  return { value: percentile(ms, 99), unit: 'ms', detail: `${spreadOf(ms)}; CPU ms a request: ${cpu}` };
}
