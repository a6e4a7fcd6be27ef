import { type Cluster, GARDEN, SHOOTKEEPER } from '../model/cluster.js';
import { type Deletion, type Phase, startOf } from '../model/deletion.js';
import type { Draft, Entry } from '../pass/draft.js';
import { evidenceOf, hasComeUp } from '../model/observation.js';
import type { Policy } from '../model/policy.js';
import type { Shoot } from '../model/shoot.js';
import { after, toTime } from '../model/time.js';
import { effectiveGrace } from './grace-expression.js';

/** For how many seconds a deletion that starts now could be called off. */
export function retentionOf({ shoot }: Pick<Cluster, 'shoot'>, policy: Policy): number {
  return hasComeUp(shoot) ? policy.retentionSeconds : 0;
}

/** Starts a deletion and fixes its grace period and its retention, which no later change of policy moves. */
export function beginDeletion(
  draft: Draft,
  policy: Policy,
  entry: Entry & { actor: string },
  options: { retain: boolean; gracePeriodSeconds?: number },
): Deletion {
  const { cluster, now } = draft;
  const requested = options.gracePeriodSeconds ?? policy.grace.defaultSeconds;
  const grace = effectiveGrace(policy.grace.expression, requested, cluster);
  const retained = options.retain && retentionOf(cluster, policy) > 0;
  const purgeAt = retained ? after(now, policy.retentionSeconds) : null;
  const phase: Phase = { kind: retained ? 'retiring' : 'unsent' };
  cluster.deletion = {
    ...{ requestedAt: now, requestedBy: entry.actor, purgeAt, gracePeriodSeconds: grace.seconds },
    ...{ phase, retry: { kind: 'none' }, force: { kind: 'none' }, approvals: [], sinceRetry: null },
    nextStep: { action: retained ? 'hibernate' : 'delete', at: now },
    ...{ counted: false, inventory: 'no', skipsGraceAnnotations: false, errorsSeen: [] },
    ...{ retries: 0, scheduledRetries: 0, lastRetry: null, unblocked: [], finalizersToRemove: [] },
  };
  draft.work.retryRequested = false;
  draft.startOperation('deprovision', entry.actor);
  draft.enter(phase, {
    ...entry,
    evidence: { ...entry.evidence, requestedGracePeriodSeconds: requested, gracePeriodSeconds: grace.seconds, purgeAt },
  });
  if (grace.failure !== undefined) noteGraceFailure(draft, grace.failure);
  return cluster.deletion;
}

export function noteGraceFailure(draft: Draft, failure: string): void {
  draft.note({
    reason: 'grace_expression_failed',
    message: `The policy's grace expression failed, which counts as no deadline: ${failure}`,
    evidence: { failure },
  });
}

/** Records that the garden has accepted a DELETE, ours or anyone's. The grace period runs from here. */
export function recordDeletionStart(draft: Draft, policy: Policy, shoot: Shoot, byUs: boolean): Deletion {
  const evidence = evidenceOf(shoot);
  const outside = { reason: 'deleted_outside', message: 'Someone else deleted the Shoot.', actor: GARDEN, evidence };
  const ours = { reason: 'delete_sent', message: 'The garden accepted the deletion.', actor: SHOOTKEEPER, evidence };
  const requested = draft.cluster.deletion;
  if (requested && startOf(requested)) return requested;
  // Kubernetes sets `deletionTimestamp` to the end of the object's own grace period, not to its start.
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = shoot.metadata;
  const startedAt = deletionTimestamp ? after(toTime(deletionTimestamp), -deletionGracePeriodSeconds) : draft.now;
  const deletion = requested ?? beginDeletion(draft, policy, outside, { retain: false });
  draft.setDeletion({ phase: { kind: 'graceful', startedAt }, skipsGraceAnnotations: false });
  if (requested) draft.enter(deletion.phase, byUs ? ours : outside);
  draft.restartProgress();
  draft.setWork({ undo: null, edit: null, hibernate: null, retryRequested: false, drift: [], repeats: {} });
  return deletion;
}
