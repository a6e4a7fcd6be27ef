import { setTimeout as sleep } from 'node:timers/promises';
import { GARDENER_FINALIZER, HISTORY_FINALIZER } from '@app/lifecycle';
import { shootPath } from '../../apps/devstack/src/garden/index.js';
import { ignoring } from '../../apps/devstack/src/garden/kube/status.js';
import { eventually } from '../../test/support/eventually.js';
import { inLanes, range } from '../clients/pacing.js';
import { NAMESPACE } from '../stack/garden.js';
import type { Stack } from '../stack/stack.js';
import { show } from '../statistics.js';
import type { Row } from './row.js';

const AT_ONCE = 2;
const MEAN_PAUSE_MS = 100;

/** What each strategy costs while two other controllers write each Shoot, about ten times a second each. */
export const finalizers: Row = async function* (stack, { samples }) {
  const count = Math.ceil(samples / 6);
  for (const strategy of ['merge-patch', 'apply']) {
    await stack.runWorkers(1, { SHOOTKEEPER_FINALIZER: strategy });
    await stack.garden.takeRequests();
    const others = { writes: 0 };
    await inLanes(range(count), () => liveContended(stack, others), AT_ONCE);
    const all = (await stack.garden.takeRequests()).filter(({ name, resource }) => name && resource === 'shoots');
    const writes = all.filter(({ setsFinalizers }) => setsFinalizers);
    const conflicts = (requests: typeof all) => requests.filter(({ code }) => code === 409).length;
    yield {
      ...{
        what: `Conflicts on finalizer writes for ${count} clusters: ${strategy}`,
        value: conflicts(writes),
        unit: '',
      },
      detail:
        `${writes.length} finalizer writes; ${all.length} requests in all, with ${conflicts(all)} conflicts and ` +
        `${all.filter(({ verb }) => verb === 'get').length} reads; ${show(others.writes)} writes by others`,
    };
  }
  await stack.runWorkers(1);
};

/** A cluster is created, has its finalizer dropped by a careless controller and put back, and is deleted. */
async function liveContended(stack: Stack, others: { writes: number }) {
  const { gardener } = stack.garden;
  const clusters = await stack.create(1);
  const path = shootPath(NAMESPACE, clusters[0]!.name);
  const finalizerIsSet = () =>
    eventually(async () => (await gardener.get<any>(path)).metadata.finalizers.includes(HISTORY_FINALIZER));

  let alive = true;
  const keepWriting = async (target: string, patchOf: (stamp: string) => object) => {
    while (alive) {
      await sleep(Math.random() * 2 * MEAN_PAUSE_MS);
      if (await gardener.patch(target, patchOf(String(Date.now()))).catch(ignoring(404, 409))) others.writes++;
    }
  };
  const live = async () => {
    await stack.untilAll(clusters, `state = 'ready'`);
    await finalizerIsSet();
    await gardener.patch(path, { metadata: { finalizers: [GARDENER_FINALIZER] } });
    await finalizerIsSet();
    await stack.deleteAndWait(clusters);
  };
  await Promise.all([
    live().finally(() => (alive = false)),
    keepWriting(path, (stamp) => ({ metadata: { annotations: { 'example.com/seen': stamp } } })),
    keepWriting(`${path}/status`, (stamp) => ({ status: { gardener: { id: stamp } } })),
  ]);
}
