import { millisecondsOf } from '../clients/pacing.js';
import { isWrite } from '../stack/garden.js';
import { readCpuTimes } from '../stack/usage.js';
import { show, sum } from '../statistics.js';
import type { Row } from './row.js';

/** The same clusters' whole lives, with one, two and four workers. */
export const workers: Row = async function* (stack, { burst }) {
  const count = Math.ceil(burst / 5);
  let writesOfOne: number | undefined;
  for (const size of [1, 2, 4]) {
    await stack.runWorkers(size);
    await stack.garden.takeRequests();
    const before = readCpuTimes();
    const ms = await millisecondsOf(async () => stack.deleteAndWait(await stack.createReady(count)));
    const after = readCpuTimes();
    const used = stack.workers.map(({ pid }) => after(pid) - before(pid));
    const shares = used.map((each) => `${Math.round((100 * each) / sum(used))}%`).join(', ');
    const requests = (await stack.garden.takeRequests()).filter(({ name, resource }) => name && resource === 'shoots');
    const writes = requests.filter(isWrite);
    const refused = writes.filter(({ code }) => code >= 300).length;
    yield {
      what: `Garden writes to create and delete ${show(count)} clusters with ${size === 1 ? 'one worker' : `${size} workers`}`,
      ...{ value: writes.length, unit: '', target: writesOfOne === undefined ? undefined : ['at most', writesOfOne] },
      detail: `${refused} of them refused; ${requests.length - writes.length} reads; ${show(ms / 1000)} s; CPU shares ${shares}`,
    };
    writesOfOne ??= writes.length;
  }
  await stack.runWorkers(1);
};
