import { shootPath, specWithWorkers } from '../../apps/devstack/src/garden/index.js';
import { BareClient } from '../clients/bare-client.js';
import { inLanes, millisecondsOf } from '../clients/pacing.js';
import type { Figure } from '../report.js';
import { BARE_NAMESPACE, NAMESPACE } from '../stack/garden.js';
import type { Ref } from '../stack/stack.js';
import { listOf, show, sum } from '../statistics.js';
import type { Row } from './row.js';

/** Each burst runs through the bare client and then through shootkeeper. */
export const burst: Row = async function* (stack, { burst: count }) {
  const bare = new BareClient(stack.garden.user);
  const stopWatching = await bare.watch();

  async function* compare(what: string, which: string, barely: () => Promise<unknown>, ours: () => Promise<unknown>) {
    bare.requests = 0;
    const bareMs = await millisecondsOf(barely);
    await stack.garden.takeRequests();
    const before = stack.cpu();
    const ourMs = await millisecondsOf(ours);
    const { garden, ...cpu } = stack.cpuSince(before, count);
    const requests = (await stack.garden.takeRequests()).filter(({ name, resource }) => name && resource === 'shoots');
    const rates = `${show((count * 1000) / ourMs)} against ${show((count * 1000) / bareMs)} a second`;
    yield {
      what: `A burst of ${show(count)} ${what}s${which}, against a bare client`,
      ...{ value: bareMs / ourMs, unit: 'of its rate', target: ['at least', 0.5] },
      detail: `${rates}; ${show(requests.length)} against ${show(bare.requests)} requests`,
    } satisfies Figure;
    yield {
      what: `shootkeeper's CPU time for one ${what}${which}`,
      ...{ value: sum(Object.values(cpu)), unit: 'ms' },
      detail: `${listOf(cpu)}; the garden took ${show(garden)} more`,
    } satisfies Figure;
  }

  try {
    // Neither side should pay for warming up the garden.
    const first = stack.names(Math.ceil(count / 20));
    await bare.create(first);
    await bare.delete(first);
    await stack.deleteAndWait(await stack.createReady(first.length));

    const names = stack.names(count);
    let clusters: Ref[] = [];
    yield* compare(
      'creation',
      '',
      () => bare.create(names),
      async () => (clusters = await stack.createReady(count)),
    );
    yield* compare(
      'deletion',
      ' without workers',
      () => bare.delete(names),
      () => stack.deleteAndWait(clusters),
    );

    const others = stack.names(count);
    await bare.create(others, { spec: specWithWorkers() });
    clusters = await stack.createReady(count, { spec: specWithWorkers() });
    // The dev garden makes a cluster's nodes and volumes for its first kubeconfig. A real cluster has them by now.
    const paths = [
      ...others.map((name) => shootPath(BARE_NAMESPACE, name)),
      ...clusters.map(({ name }) => shootPath(NAMESPACE, name)),
    ];
    await inLanes(paths, (path) => stack.garden.user.create(`${path}/viewerkubeconfig`, {}));
    yield* compare(
      'deletion',
      ' with workers',
      () => bare.delete(others),
      () => stack.deleteAndWait(clusters),
    );
    const complete =
      'SELECT count(*) FROM stocks WHERE cluster_id = ANY ($1) AND failure IS NULL AND jsonb_array_length(resources) > 0';
    const { rows } = await stack.db.query(complete, [clusters.map(({ id }) => id)]);
    yield {
      what: 'Inventories of that burst that are not complete',
      value: count - rows[0].count,
      unit: '',
      target: ['at most', 0],
    };
  } finally {
    stopWatching();
  }
};
