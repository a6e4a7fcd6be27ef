import type { Cluster } from '@app/contract';
import { specWithWorkers, workerlessSpec } from '../../../apps/devstack/src/garden/index.js';
import { bodyOf, type NewCluster, type System } from '../../support/index.js';
import { createReady, reach } from '../support/observe.js';

export interface Journey {
  /** Brings a cluster to the start, and gives the part of the journey whose writes are crash points. */
  prepare(system: System, name: string): Promise<() => Promise<Cluster>>;
}

function startingFromReady(
  fields: NewCluster,
  travel: (system: System, cluster: Cluster) => Promise<Cluster>,
): Journey {
  return {
    async prepare(system, name) {
      const cluster = await createReady(system, { name, ...fields });
      return () => travel(system, cluster);
    },
  };
}

async function deletion(system: System, cluster: Cluster) {
  return reach(system, await system.deleteCluster(cluster), 'deleted');
}

const scheduled = { ...workerlessSpec(), hibernation: { schedules: [{ start: '0 3 29 2 *', end: '0 4 29 2 *' }] } };

export const JOURNEYS: Record<string, Journey> = {
  'a create': {
    prepare: async (system, name) => () => createReady(system, { name }),
  },
  'a graceful deletion': startingFromReady({ policy: 'patient', spec: specWithWorkers() }, deletion),
  'a deletion that a retry heals': startingFromReady({ policy: 'patient', script: 'heals-on-retry' }, deletion),
  'a forced deletion': startingFromReady({ policy: 'hasty', script: 'delete-error' }, deletion),
  'a retirement and restore': startingFromReady({ policy: 'retaining', spec: scheduled }, async (system, cluster) => {
    await reach(system, await system.deleteCluster(cluster), 'retained');
    bodyOf(await system.api.post(`/v1/clusters/${cluster.id}/restore`), 202);
    return reach(system, cluster, ({ state, operation }) => state === 'ready' && operation?.status === 'succeeded');
  }),
};
