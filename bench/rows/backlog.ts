import { setTimeout as sleep } from 'node:timers/promises';
import { show, spreadOf } from '../statistics.js';
import type { Row } from './row.js';

const DELETIONS = 5;
/** More than the worker gets through at the default rate limit while the deletions are measured. */
const MARGIN = 700;

/** The creations pile up while no worker runs. One starts, with the default rate limit, and then deletions arrive. */
export const backlog: Row = async function* (stack, { queued }) {
  await stack.runWorkers(0);
  const creations = await stack.create(queued + MARGIN);
  await stack.runWorkers(1, { SHOOTKEEPER_GARDEN_QPS: undefined });
  // Past the rate limit's first burst.
  await stack.untilAll(creations.slice(0, 100), 'shoot IS NOT NULL');
  await stack.garden.takeRequests();

  const clusters = stack.fleet.splice(-DELETIONS);
  const askedAt: number[] = [];
  for (const cluster of clusters) {
    askedAt.push(Date.now());
    await stack.delete([cluster]);
    await sleep(1000);
  }
  await stack.untilAll(clusters, `deletion ->> 'startedAt' IS NOT NULL`);
  const [{ count }] = (await stack.db.query(`SELECT count(*) FROM clusters WHERE state = 'pending'`)).rows;
  const deletes = (await stack.garden.takeRequests()).filter(({ verb, code }) => verb === 'delete' && code < 300);
  const ms = clusters.map(
    ({ name }, index) => deletes.find((each) => each.name === name)!.answeredAt - askedAt[index]!,
  );
  yield {
    what: `A deletion behind ${show(queued)} queued creations, at the default rate limit: sent after`,
    ...{ value: Math.max(...ms) / 1000, unit: 's', target: ['at most', 2] },
    detail: `${spreadOf(ms)}; ${show(Number(count))} were still queued`,
  };

  // Working the rest off would take minutes.
  await stack.runWorkers(0);
  await stack.db.query(`DELETE FROM clusters WHERE state = 'pending'`);
  await stack.redis.restart();
  await stack.runWorkers(1);
};
