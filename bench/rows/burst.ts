import { shootPath, specWithWorkers } from '../../apps/devstack/src/garden/index.js';
import { BareClient } from '../clients/bare-client.js';
import { inLanes, millisecondsOf } from '../clients/pacing.js';
import type { Figure } from '../report.js';
import { BARE_NAMESPACE, NAMESPACE } from '../stack/garden.js';
import type { Stack } from '../stack/stack.js';
import { listOf, show, sum } from '../statistics.js';
import type { Row } from './row.js';

export const DELETIONS = { standard: 'deletion with workers', small: 'deletion without workers' };
export type Plan = keyof typeof DELETIONS;
export type Burst = Awaited<ReturnType<typeof timeBurst>>;

/** The deletions that a stack has timed already, which the row `cpu` need not repeat. */
export const timedDeletions = new WeakMap<Stack, Partial<Record<Plan, Burst>>>();

export const creations: Row = async function* (stack, { burst: count }) {
  const names = stack.names(count);
  const bare = await timeBareClient(stack, count, async (client) => () => client.create(names));
  const ours = await timeBurst(stack, count, () => stack.createReady(count, { plan: 'small' }));
  yield* compare('creation', count, ours, bare, { target: ['at least', 0.6], headline: 3 });
};

export const workerless: Row = async function* (stack, { burst: count }) {
  const names = stack.names(count);
  const bare = await timeBareClient(stack, count, async (client) => {
    await client.create(names);
    return () => client.delete(names);
  });
  const ours = await timeDeletions(stack, 'small', count);
  yield* compare(DELETIONS.small, count, ours, bare, { target: ['at least', 0.8], headline: 2 });
};

export const deletions: Row = async function* (stack, { burst: count }) {
  const names = stack.names(count);
  const bare = await timeBareClient(stack, count, async (client) => {
    // With no finalizer to remove, this client only confirms and deletes.
    await client.create(names, { spec: specWithWorkers(), finalizers: [] });
    await fill(stack, BARE_NAMESPACE, names);
    return () => client.delete(names);
  });
  const ours = await timeDeletions(stack, 'standard', count);
  yield* compare(DELETIONS.standard, count, ours, bare, { target: ['at least', 0.5], headline: 1 });
  const what = 'Inventories of that burst that are not complete';
  yield { what, value: count - ours.inventories, unit: '', target: ['at most', 0] };
};

/** Creates clusters of the plan, and times their deletion. */
export async function timeDeletions(stack: Stack, plan: Plan, count: number) {
  const clusters = await stack.createReady(count, { plan });
  const names = clusters.map(({ name }) => name);
  if (plan === 'standard') await fill(stack, NAMESPACE, names);
  const burst = await timeBurst(stack, count, () => stack.deleteAndWait(clusters));
  timedDeletions.set(stack, { ...timedDeletions.get(stack), [plan]: burst });
  const { rows } = await stack.db.query(
    'SELECT count(*) FROM stocks WHERE cluster_id = ANY ($1) AND failure IS NULL AND jsonb_array_length(resources) > 0',
    [clusters.map(({ id }) => id)],
  );
  return { ...burst, inventories: Number(rows[0].count) };
}

/** The dev garden makes a cluster's nodes and volumes for its first kubeconfig. A real cluster has them by now. */
function fill({ garden }: Stack, namespace: string, names: string[]) {
  return inLanes(names, (name) => garden.user.create(`${shootPath(namespace, name)}/viewerkubeconfig`, {}));
}

async function timeBurst(stack: Stack, count: number, work: () => Promise<unknown>) {
  await stack.deleteAndWait(await stack.createReady(warmUpSize(count), { plan: 'small' }));
  await stack.garden.takeRequests();
  const before = stack.cpu();
  const ms = await millisecondsOf(work);
  const { garden, ...parts } = stack.cpuSince(before, count);
  const requests = (await stack.garden.takeRequests()).filter(({ name, resource }) => name && resource === 'shoots');
  const cpuDetail = `${listOf(parts)}; the garden took ${show(garden)} more`;
  return { ms, requests: requests.length, cpuMs: sum(Object.values(parts)), cpuDetail };
}

/** `prepare` gives the work to time. */
async function timeBareClient(
  stack: Stack,
  count: number,
  prepare: (client: BareClient) => Promise<() => Promise<void>>,
) {
  const client = new BareClient(stack.garden.user);
  const stopWatching = await client.watch();
  try {
    const first = stack.names(warmUpSize(count));
    await client.create(first);
    await client.delete(first);
    const work = await prepare(client);
    client.requests = 0;
    const before = stack.cpu();
    const ms = await millisecondsOf(work);
    return { ms, requests: client.requests, gardenCpuMs: stack.cpuSince(before, count).garden };
  } finally {
    stopWatching();
  }
}

/** Neither side should pay for warming up the garden. */
const warmUpSize = (count: number) => Math.ceil(count / 20);

function* compare(
  what: string,
  count: number,
  ours: Burst,
  bare: Awaited<ReturnType<typeof timeBareClient>>,
  goal: Pick<Figure, 'target' | 'headline'>,
): Generator<Figure> {
  const rates = `${show((count * 1000) / ours.ms)} against ${show((count * 1000) / bare.ms)} a second`;
  yield {
    what: `A burst of ${show(count)} ${what.replace(/^\w+/, '$&s')}, against a bare client`,
    ...{ value: bare.ms / ours.ms, unit: 'of its rate', ...goal },
    detail: `${rates}; ${show(ours.requests)} against ${show(bare.requests)} requests`,
  };
  yield {
    ...{ what: `shootkeeper's CPU time for one ${what}`, value: ours.cpuMs, unit: 'ms' },
    detail: `${ours.cpuDetail}, and ${show(bare.gardenCpuMs)} for the bare client`,
  };
}
