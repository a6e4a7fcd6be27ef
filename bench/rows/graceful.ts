import { listOf, tally } from '../statistics.js';
import type { Row } from './row.js';

const DELETIONS = 20;

/** These Shoots have workers, so their deletion also asks for a kubeconfig, for the inventory. */
export const graceful: Row = async function* (stack) {
  const clusters = stack.fleet.splice(-DELETIONS);
  await stack.garden.takeRequests();
  await stack.deleteAndWait(clusters);
  const requests = await stack.garden.takeRequests();
  const each = clusters.map(({ name }) => requests.filter((request) => request.name === name));
  const counts = each.map(({ length }) => length);
  const most = each[counts.indexOf(Math.max(...counts))]!;
  yield {
    ...{ what: 'Garden requests for a graceful deletion', value: most.length, unit: '', target: ['at most', 5] },
    detail: `${listOf(tally(most, ({ verb, resource }) => `${verb} ${resource}`))}; min ${Math.min(...counts)}; n = ${counts.length}`,
  };
};
