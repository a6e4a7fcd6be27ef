import { shootPath, timestamp } from '../../apps/devstack/src/garden/index.js';
import { atRate, inLanes } from '../clients/pacing.js';
import { watchingCommits } from '../stack/commits.js';
import { NAMESPACE } from '../stack/garden.js';
import { LARGE_BUDGETS, type Ref } from '../stack/stack.js';
import { percentile, spreadOf } from '../statistics.js';
import type { Row } from './row.js';

const CHANGES_PER_SECOND = 15;
const FORCES_PER_SECOND = 8;
const SETTLE_SECONDS = 2;

/** Idle Shoots fail and recover. The time runs from before the write is sent, so it includes the garden's share. */
export const change: Row = async function* (stack, { samples }) {
  const clusters = stack.fleet.slice(-Math.ceil(samples / 2));
  const ms = await watchingCommits(stack, async (nextMove) => {
    const moveAll = (reported: string, state: string) =>
      atRate(clusters, CHANGES_PER_SECOND, async ({ id, name }, sentAt) => {
        const operation = { type: 'Reconcile', state: reported, progress: 100 };
        const [committedAt] = await Promise.all([nextMove(id, state), stack.garden.report(name, operation)]);
        return committedAt - sentAt;
      });
    return [...(await moveAll('Failed', 'failed')), ...(await moveAll('Succeeded', 'ready'))];
  });
  yield {
    what: "From a Shoot's change to the recorded transition, p99",
    ...{ value: percentile(ms, 99), unit: 'ms', target: ['under', 100], headline: 6, detail: spreadOf(ms) },
  };
};

/** Deletions past their grace period get a listed error. Force is due once that has stood for `settleSeconds`. */
export const force: Row = async function* (stack, { samples }) {
  const { garden } = stack;
  await stack.api.send('PUT', '/v1/admin/policies/hasty', {
    ...{ ...LARGE_BUDGETS, grace: { defaultSeconds: 1 }, unblock: [] },
    force: { ...LARGE_BUDGETS.force, settleSeconds: SETTLE_SECONDS },
  });
  const fields = { policy: 'hasty', annotations: { 'dev-garden/script': 'manual' } };
  const clusters = await stack.createReady(Math.ceil(samples / 2), fields);
  await stack.delete(clusters);
  await stack.untilAll(clusters, 'attention IS NOT NULL');
  await garden.takeRequests();

  const report = async ({ name }: Ref, state: string, lastErrors: object[] | null) => {
    const { metadata } = await garden.gardener.get<any>(shootPath(NAMESPACE, name));
    const status = {
      observedGeneration: metadata.generation,
      retryCycleStartTime: metadata.deletionTimestamp,
      lastErrors,
    };
    await garden.report(name, { type: 'Delete', state, progress: 50 }, { status });
  };
  const error = { taskID: 'Cleaning Kubernetes resources', description: 'Some are left.' };
  await atRate(clusters, FORCES_PER_SECOND, (cluster) =>
    report(cluster, 'Error', [{ ...error, codes: ['ERR_CLEANUP_CLUSTER_RESOURCES'], lastUpdateTime: timestamp() }]),
  );
  await stack.untilAll(clusters, `state = 'force_deleting'`);

  const forces = (await garden.takeRequests()).filter(({ forces, code }) => forces && code === 200);
  const { rows } = await stack.db.query(
    `SELECT name, deletion #>> '{errorsSeen,0,since}' AS since FROM clusters WHERE id = ANY ($1)`,
    [clusters.map(({ id }) => id)],
  );
  const ms = rows.map(
    ({ name, since }) =>
      forces.find((request) => request.name === name)!.answeredAt - Date.parse(since) - SETTLE_SECONDS * 1000,
  );
  yield {
    what: 'From a due time to the force annotation, p99',
    ...{ value: percentile(ms, 99), unit: 'ms', target: ['under', 250], detail: spreadOf(ms) },
  };
  await inLanes(clusters, (cluster) => report(cluster, 'Succeeded', null));
  await stack.untilAll(clusters, `state = 'deleted'`);
};
