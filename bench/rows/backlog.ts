import { setTimeout as sleep } from 'node:timers/promises';
import type { Ref, Stack } from '../stack/stack.js';
import { listOf, percentile, show, spreadOf } from '../statistics.js';
import type { Row } from './row.js';

const DELETIONS = 5;
/** More than the worker gets through at the default rate limit while the deletions are measured. */
const MARGIN = 700;

/** The creations pile up while no worker runs. One starts, with the default rate limit, and then deletions arrive. */
export const backlog: Row = async function* (stack, { queued }) {
  const workerless = await stack.createReady(DELETIONS);
  const withWorkers = stack.fleet.splice(-DELETIONS);
  // The dev garden makes a cluster's nodes and volumes when it is first entered. A real cluster has them already.
  for (const { id } of withWorkers) await stack.api.send('POST', `/v1/clusters/${id}/kubeconfig`, {});
  await stack.runWorkers(0);
  const creations = await stack.create(queued + MARGIN);
  await stack.runWorkers(1, { SHOOTKEEPER_GARDEN_QPS: undefined });
  // Past the rate limit's first burst.
  await stack.untilAll(creations.slice(0, 100), 'shoot IS NOT NULL');

  yield {
    what: `A deletion behind ${show(queued)} queued creations, at the default rate limit: sent after`,
    ...{ ...(await timeDeletions(stack, withWorkers)), target: ['at most', 2] },
  };
  yield {
    what: 'Such a deletion of a Shoot without workers, which has no inventory to take: sent after',
    ...(await timeDeletions(stack, workerless)),
  };

  await stack.dropPending();
};

/** The longest time from asking to the garden's answer to the DELETE, and when the steps before it were answered. */
async function timeDeletions(stack: Stack, clusters: Ref[]) {
  await stack.garden.takeRequests();
  const [before, start] = [stack.cpu(), Date.now()];
  const askedAt = new Map<string, number>();
  for (const cluster of clusters) {
    askedAt.set(cluster.name, Date.now());
    await stack.delete([cluster]);
    await sleep(1000);
  }
  await stack.untilAll(clusters, `deletion ->> 'startedAt' IS NOT NULL`);
  const cores = stack.cpuSince(before, Date.now() - start);
  const [{ count }] = (await stack.db.query(`SELECT count(*) FROM clusters WHERE state = 'pending'`)).rows;

  const requests = (await stack.garden.takeRequests()).filter(({ code }) => code < 300);
  const timesOf = (verb: string) =>
    [...askedAt].flatMap(([name, at]) => {
      const first = requests.find((request) => request.name === name && request.verb === verb);
      return first ? [first.answeredAt - at] : [];
    });
  const steps = Object.entries({ kubeconfig: timesOf('create'), confirmation: timesOf('patch') })
    .filter(([, ms]) => ms.length > 0)
    .map(([step, ms]) => `${step} after ${show(percentile(ms, 50))} ms`);
  const ms = timesOf('delete');
  return {
    ...{ value: Math.max(...ms) / 1000, unit: 's' },
    detail: `${spreadOf(ms)}; ${steps.join(', ')}; ${show(Number(count))} still queued; cores: ${listOf(cores)}`,
  };
}
