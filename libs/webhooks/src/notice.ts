import type { Cluster } from '@app/lifecycle';
import type { Transition } from '@app/store';

type Named = 'id' | 'name' | 'namespace' | 'tenant' | 'externalId' | 'plan' | 'labels';

/** What one delivery tells. The cluster is as it is at the time of sending. */
export interface Notice {
  transition: Transition;
  cluster: Pick<
    Cluster,
    Named | 'state' | 'expiresAt' | 'versionExpiresAt' | 'deletionProtection' | 'deletion' | 'attention'
  > | null;
}

export function standardBody({ transition, cluster }: Notice): object {
  const named = cluster && {
    id: cluster.id,
    name: cluster.name,
    namespace: cluster.namespace,
    tenant: cluster.tenant,
    externalId: cluster.externalId,
    plan: cluster.plan,
    labels: cluster.labels,
  };
  return { type: 'cluster.transition', timestamp: transition.at, data: transition, cluster: named };
}
