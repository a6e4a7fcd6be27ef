import type * as Contract from '@app/contract';
import {
  type Cluster,
  type Deletion,
  errorsOf,
  factsOf,
  graceEndOf,
  isHeld,
  type Operation,
  type Shoot,
} from '@app/lifecycle';
import type { Listed } from '@app/store';
import { type JsonText, withJsonField } from '../http/index.js';

export function operationView(operation: Operation): Contract.Operation {
  const { id, clusterId, type, status, progress, error, requestedBy, createdAt, finishedAt } = operation;
  return { id, clusterId, type, status, progress, error, requestedBy, createdAt, finishedAt };
}

function shootView(shoot: Shoot): Contract.ShootSummary {
  const { technicalId, apiServerUrl, kubernetesVersion, healthy } = factsOf(shoot);
  const status = { lastOperation: shoot.status?.lastOperation ?? null, lastErrors: errorsOf(shoot) };
  return { uid: shoot.metadata.uid, technicalId, apiServerUrl, kubernetesVersion, healthy, ...status };
}

function deletionView(deletion: Deletion): Contract.Deletion {
  const { requestedAt, requestedBy, purgeAt, startedAt, gracePeriodSeconds, retries, forcedAt, hold, nextStep } =
    deletion;
  const graceEndsAt = graceEndOf(deletion);
  return {
    requestedAt,
    requestedBy,
    purgeAt,
    startedAt,
    gracePeriodSeconds,
    graceEndsAt,
    retries,
    forcedAt,
    hold,
    nextStep,
  };
}

function viewButSpec(cluster: Omit<Cluster, 'spec'>): Omit<Contract.Cluster, 'spec'> {
  const { id, name, namespace, tenant, origin, state, plan, policy, externalId, labels, annotations } = cluster;
  const { deletionProtection, expiresAt, createdAt, updatedAt, shoot, operation, deletion, attention } = cluster;
  return {
    ...{ id, name, namespace, tenant, origin, state, plan, policy, externalId, labels, annotations },
    ...{ deletionProtection, expiresAt, createdAt, updatedAt },
    shoot: shoot && shootView(shoot),
    operation: operation && operationView(operation),
    deletion: deletion && deletionView(deletion),
    hold: isHeld(cluster),
    attention,
  };
}

export function clusterView(cluster: Cluster): Contract.Cluster {
  return { ...viewButSpec(cluster), spec: cluster.spec };
}

export function listedView({ cluster, specJson }: Listed): JsonText<Contract.Cluster> {
  return withJsonField(viewButSpec(cluster), 'spec', specJson as JsonText<Contract.Cluster['spec']>);
}
