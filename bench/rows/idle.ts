import { setTimeout as sleep } from 'node:timers/promises';
import { shootPath } from '../../apps/devstack/src/garden/index.js';
import { inLanes, millisecondsOf } from '../clients/pacing.js';
import { NAMESPACE } from '../stack/garden.js';
import { peakMegabytes } from '../stack/usage.js';
import { listOf, show, tally } from '../statistics.js';
import type { Row } from './row.js';

/** Time for the worker to compare the whole fleet with the database, and to act if it were going to. */
const SETTLE_MS = 3000;
const RESTING_MS = 5000;

/** A worker restart, a rest, and Gardener's hourly reconcile. */
export const idle: Row = async function* (stack, options) {
  const { garden, db, fleet } = stack;
  const countTransitions = async () => Number((await db.query('SELECT count(*) FROM transitions')).rows[0].count);
  const bytes = JSON.stringify(await garden.gardener.get(shootPath(NAMESPACE, fleet[0]!.name))).length;
  await stack.runWorkers(0);
  await garden.takeRequests();
  const transitionsBefore = await countTransitions();

  const readyMs = await millisecondsOf(() => stack.runWorkers(1));
  yield { what: 'Worker ready after its start', value: readyMs / 1000, unit: 's', target: ['at most', 30] };
  await sleep(SETTLE_MS);

  const beforeRest = stack.cpu();
  await sleep(RESTING_MS);
  const { api, worker, PostgreSQL, Redis } = stack.cpuSince(beforeRest, RESTING_MS / 1000);
  yield {
    ...{ what: "shootkeeper's CPU time at rest", value: api + worker + PostgreSQL + Redis, unit: 'ms a second' },
    detail: listOf({ api, worker, PostgreSQL, Redis }),
  };

  const reconciled = fleet.slice(0, options.reconciled);
  const beforeReconcile = stack.cpu();
  await inLanes(reconciled, async (cluster) => {
    // The simulated gardenlet finishes what it finds begun.
    await garden.report(cluster.name, { type: 'Reconcile', state: 'Processing', progress: 50 });
  });
  await stack.untilAll(
    reconciled,
    `shoot #> '{status,lastOperation}' @> '{"type": "Reconcile", "state": "Succeeded"}'`,
  );
  const cpu = stack.cpuSince(beforeReconcile, reconciled.length);
  yield {
    ...{ what: "shootkeeper's CPU time for one reconcile", value: cpu.worker + cpu.PostgreSQL + cpu.Redis, unit: 'ms' },
    detail: `${listOf({ worker: cpu.worker, PostgreSQL: cpu.PostgreSQL, Redis: cpu.Redis })}; the garden took ${show(cpu.garden)} more`,
  };

  const requests = await garden.takeRequests();
  yield {
    what: 'Garden requests for single idle clusters, across a restart and a reconcile',
    // The namespace and the cloud profile are read for the whole fleet.
    value: requests.filter(({ name, resource }) => name && !['namespaces', 'cloudprofiles'].includes(resource)).length,
    ...{ unit: '', target: ['at most', 0] },
    detail: `for the whole fleet: ${listOf(tally(requests, ({ verb, resource }) => `${verb} ${resource}`))}`,
  };
  yield {
    ...{ what: 'Transitions meanwhile', value: (await countTransitions()) - transitionsBefore },
    ...{ unit: '', target: ['at most', 0], detail: `${show(reconciled.length)} Shoots were reconciled` },
  };
  yield {
    ...{ what: "Worker's peak memory", value: peakMegabytes(stack.workers[0]?.pid), unit: 'MB' },
    ...{ target: ['under', 400], detail: `${show(bytes / 1000)} KB a Shoot` },
  };
};
