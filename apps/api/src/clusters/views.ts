import type { Standing } from '@app/commands';
import type * as Contract from '@app/contract';
import {
  type Cluster,
  type Deletion,
  errorsOf,
  factsOf,
  graceEndOf,
  forcedAtOf,
  adviceOf,
  startOf,
  lifetimeEndOf,
  type Operation,
  poolsOf,
  rotationsOf,
  type Shoot,
} from '@app/lifecycle';

export function operationView(operation: Operation): Contract.Operation {
  const { id, clusterId, type, status, progress, error, requestedBy, createdAt, finishedAt } = operation;
  return { id, clusterId, type, status, progress, error, requestedBy, createdAt, finishedAt };
}

function shootView(shoot: Shoot, versionExpiresAt: string | null): Contract.ShootSummary {
  const { technicalId, apiServerUrl, kubernetesVersion, healthy } = factsOf(shoot);
  const status = { lastOperation: shoot.status?.lastOperation ?? null, lastErrors: errorsOf(shoot) };
  return {
    ...{ uid: shoot.metadata.uid, technicalId, apiServerUrl, kubernetesVersion, versionExpiresAt, healthy, ...status },
    expiresAt: lifetimeEndOf(shoot),
    workers: poolsOf(shoot),
    credentials: rotationsOf(shoot),
  };
}

function deletionView(deletion: Deletion, hold: boolean): Contract.Deletion {
  const { requestedAt, requestedBy, purgeAt, gracePeriodSeconds, retries, nextStep } = deletion;
  const graceEndsAt = graceEndOf(deletion);
  return {
    requestedAt,
    requestedBy,
    purgeAt,
    startedAt: startOf(deletion),
    gracePeriodSeconds,
    graceEndsAt,
    retries,
    forcedAt: forcedAtOf(deletion),
    hold,
    nextStep,
  };
}

function warningsOf({ work, shoot, deletionProtection, closedAt }: Omit<Cluster, 'spec'>): Contract.FieldError[] {
  const end = deletionProtection && shoot && !closedAt ? lifetimeEndOf(shoot) : null;
  const message = `does not stop Gardener, which deletes the Shoot at ${end}, when a Quota's cluster lifetime ends`;
  return [...(end ? [{ path: 'deletionProtection', message }] : []), ...(work.warnings ?? [])];
}

export function viewButSpec(cluster: Omit<Cluster, 'spec'>, standing: Standing): Omit<Contract.Cluster, 'spec'> {
  const { id, name, namespace, tenant, origin, state, plan, policy, externalId, labels, annotations } = cluster;
  const { deletionProtection, expiresAt, createdAt, updatedAt, shoot, operation, deletion, attention } = cluster;
  return {
    ...{ id, name, namespace, tenant, origin, state, plan, policy, externalId, labels, annotations },
    ...{ deletionProtection, expiresAt, createdAt, updatedAt },
    closedAt: cluster.closedAt,
    shoot: shoot && shootView(shoot, cluster.versionExpiresAt),
    operation: operation && operationView(operation),
    deletion: deletion && deletionView(deletion, cluster.hold),
    hold: cluster.hold,
    attention: attention && { ...attention, advice: adviceOf(attention) },
    warnings: warningsOf(cluster),
    ...{ planRevision: cluster.planRevision, parameters: cluster.terms.parameters, locked: cluster.terms.locked },
    ...standing,
  };
}
