import type { BrokerOperation } from '@app/contract';
import { type Cluster, isClosed, isUnfinished, type Operation } from '@app/lifecycle';

/**
 * A platform stops polling long before a retention ends, so for a platform the instance is gone once it is retained.
 * It stays gone while the Shoot is deleted afterwards.
 */
export function isGone(cluster: Cluster): boolean {
  return isClosed(cluster) || (Boolean(cluster.deletion?.purgeAt) && cluster.state !== 'retiring');
}

export function isBeingProvisioned({ operation }: Cluster): boolean {
  return operation?.type === 'provision' && operation.status !== 'succeeded';
}

/** How an operation looks to a platform. A stuck deletion is never `failed`: it goes on, and operators are alerted. */
export function stateOf(asked: Omit<Operation, 'clusterId'>, cluster: Cluster): BrokerOperation {
  const isDeletion = asked.type === 'deprovision';
  // A later request carries on the work of the one that it replaced, unless one of the two is a deletion.
  const isCarriedOn = asked.status === 'superseded' && isDeletion === (cluster.operation?.type === 'deprovision');
  const { status, progress, error } = (isCarriedOn && cluster.operation) || asked;

  if (isDeletion && status !== 'superseded' && !isClosed(cluster) && isGone(cluster)) {
    const description = `The cluster ${cluster.name} is hibernated. It can be restored until ${cluster.deletion?.purgeAt}, and is then deleted.`;
    return { state: 'succeeded', description };
  }
  if (status === 'succeeded')
    return { state: 'succeeded', description: `The cluster ${cluster.name} is ${cluster.state}.` };
  if (isUnfinished({ ...asked, clusterId: cluster.id, status })) {
    const sentences = [
      `The cluster ${cluster.name} is ${cluster.state}, at ${progress}%.`,
      cluster.attention?.summary ?? error?.message,
    ];
    return { state: 'in progress', description: sentences.filter(Boolean).join(' ') };
  }
  const description =
    error?.message ?? `A later request replaced this one. The cluster ${cluster.name} is ${cluster.state}.`;
  return {
    state: 'failed',
    description,
    instance_usable: asked.type === 'provision' ? undefined : !cluster.deletion && !isClosed(cluster),
  };
}
