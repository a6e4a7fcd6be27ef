import type { ViewContext } from '@app/commands';
import type * as Contract from '@app/contract';
import {
  type Cluster,
  type Deletion,
  errorsOf,
  factsOf,
  graceEndOf,
  forcedAtOf,
  adviceAmong,
  adviceOf,
  approvalsNeeded,
  type Attention,
  brakesOf,
  isClosed,
  lapsesAt,
  nextStepOf,
  validApprovals,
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

function deletionView(
  cluster: Omit<Cluster, 'spec'>,
  deletion: Deletion,
  { policy, pauses, now }: ViewContext,
): Contract.Deletion {
  const { requestedAt, requestedBy, purgeAt, gracePeriodSeconds, retries, unblocked } = deletion;
  const forcedAt = forcedAtOf(deletion);
  // Once a force has gone out, the approvals behind it stay on show.
  const approvals = forcedAt ? deletion.approvals : isClosed(cluster) ? [] : validApprovals(deletion.approvals, now);
  return {
    ...{ requestedAt, requestedBy, purgeAt, startedAt: startOf(deletion), gracePeriodSeconds },
    ...{ graceEndsAt: graceEndOf(deletion), retries, forcedAt, hold: cluster.hold, unblocked },
    nextStep: nextStepOf({ cluster, pauses }),
    brakes: isClosed(cluster) ? [] : brakesOf({ cluster, pauses }, forcedAt ? 'remedy' : 'force'),
    approvals: approvals.map((each) => ({ by: each.by, reason: each.reason, at: each.at, expiresAt: lapsesAt(each) })),
    approvalsNeeded: approvalsNeeded(policy),
  };
}

/** The advice names only what this caller may do. */
function attentionView(stored: Attention, { allowedActions }: ViewContext): Contract.Attention {
  const attention = { ...stored, actions: adviceAmong(allowedActions, stored.actions) };
  return { ...attention, advice: adviceOf(attention) };
}

function warningsOf({ work, shoot, deletionProtection, closedAt }: Omit<Cluster, 'spec'>): Contract.FieldError[] {
  const end = deletionProtection && shoot && !closedAt ? lifetimeEndOf(shoot) : null;
  const message = `does not stop Gardener, which deletes the Shoot at ${end}, when a Quota's cluster lifetime ends`;
  return [...(end ? [{ path: 'deletionProtection', message }] : []), ...(work.warnings ?? [])];
}

export function viewButSpec(cluster: Omit<Cluster, 'spec'>, context: ViewContext): Omit<Contract.Cluster, 'spec'> {
  const { id, name, namespace, tenant, origin, state, plan, policy, externalId, labels, annotations } = cluster;
  const { deletionProtection, expiresAt, createdAt, updatedAt, shoot, operation, deletion, attention } = cluster;
  return {
    ...{ id, name, namespace, tenant, origin, state, plan, policy, externalId, labels, annotations },
    ...{ deletionProtection, expiresAt, createdAt, updatedAt },
    closedAt: cluster.closedAt,
    shoot: shoot && shootView(shoot, cluster.versionExpiresAt),
    operation: operation && operationView(operation),
    deletion: deletion && deletionView(cluster, deletion, context),
    hold: cluster.hold,
    attention: attention && attentionView(attention, context),
    warnings: warningsOf(cluster),
    ...{ planRevision: cluster.planRevision, parameters: cluster.terms.parameters, locked: cluster.terms.locked },
    outdated: context.outdated,
    allowedActions: context.allowedActions,
  };
}
