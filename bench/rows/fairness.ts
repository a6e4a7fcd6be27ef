import { setTimeout as sleep } from 'node:timers/promises';
import { show, spreadOf } from '../statistics.js';
import type { Row } from './row.js';

const SAMPLES = 5;
/** More than the worker gets through at the default rate limit while the other tenant's requests are measured. */
const MARGIN = 700;

/** One tenant's creations pile up while no worker runs. One starts, with the default rate limit, and another tenant arrives. */
export const fairness: Row = async function* (stack, { crowd }) {
  const doomed = await stack.createReady(SAMPLES, { tenant: 'quiet' });
  await stack.runWorkers(0);
  const creations = await stack.create(crowd + MARGIN, { tenant: 'busy' });
  await stack.runWorkers(1, { SHOOTKEEPER_GARDEN_QPS: undefined });
  // Past the rate limit's first burst.
  await stack.untilAll(creations.slice(0, 100), 'shoot IS NOT NULL');
  await stack.garden.takeRequests();

  const asked = [];
  for (const cluster of doomed) {
    const at = Date.now();
    const [[created]] = await Promise.all([stack.create(1, { tenant: 'quiet' }), stack.delete([cluster], stack.api)]);
    asked.push({ at, create: created!, delete: cluster });
    await sleep(1000);
  }
  await stack.untilAll(
    asked.map(({ create }) => create),
    'shoot IS NOT NULL',
  );
  await stack.untilAll(doomed, `deletion ->> 'startedAt' IS NOT NULL`);
  const [{ count }] = (await stack.db.query(`SELECT count(*) FROM clusters WHERE state = 'pending'`)).rows;

  const requests = (await stack.garden.takeRequests()).filter(({ code }) => code < 300);
  for (const verb of ['create', 'delete'] as const) {
    const ms = asked.map((each) => {
      return (
        requests.find((request) => request.verb === verb && request.name === each[verb].name)!.answeredAt - each.at
      );
    });
    yield {
      what: `A ${verb} behind ${show(crowd)} queued creations of another tenant, at the default rate limit: sent after`,
      ...{ value: Math.max(...ms) / 1000, unit: 's', target: ['at most', 2] },
      detail: `${spreadOf(ms)}; ${show(Number(count))} still queued`,
    };
  }
  await stack.dropPending();
};
