import { type Deletion, GARDEN, SHOOTKEEPER } from '../model/cluster.js';
import type { Draft, Entry } from '../pass/draft.js';
import { evidenceOf, hasComeUp } from '../model/observation.js';
import type { Policy } from '../model/policy.js';
import type { Shoot } from '../model/shoot.js';
import { after } from '../model/time.js';
import { effectiveGrace } from './grace-expression.js';
import { deletionStartOf } from './grace.js';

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
  const retained = options.retain && policy.retentionSeconds > 0 && hasComeUp(cluster.shoot);
  const purgeAt = retained ? after(now, policy.retentionSeconds) : null;
  cluster.deletion = {
    requestedAt: now,
    requestedBy: entry.actor,
    purgeAt,
    startedAt: null,
    gracePeriodSeconds: grace.seconds,
    hold: draft.work.keptHold ?? false,
    nextStep: { action: retained ? 'hibernate' : 'delete', at: now },
    counted: false,
    stockTaken: 'no',
    errorsSeen: [],
    gaveUpAt: null,
    retries: 0,
    scheduledRetries: 0,
    retrySent: null,
    lastRetry: null,
    unblocked: [],
    forceRequest: null,
    forceCommit: null,
    forcedAt: null,
    finalizersToRemove: [],
  };
  delete draft.work.keptHold;
  draft.work.retryRequested = false;
  draft.startOperation('deprovision', entry.actor);
  draft.move(retained ? 'retiring' : 'deleting', {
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
  let { deletion } = draft.cluster;
  if (deletion?.startedAt) return deletion;
  if (deletion) {
    const ours = { reason: 'delete_sent', message: 'The garden accepted the DELETE.', actor: SHOOTKEEPER, evidence };
    draft.move('deleting', byUs ? ours : outside);
  } else {
    deletion = beginDeletion(draft, policy, outside, { retain: false });
  }
  const { deletionTimestamp } = shoot.metadata;
  deletion.startedAt = deletionTimestamp ? deletionStartOf(deletionTimestamp, shoot) : draft.now;
  draft.restartProgress();
  Object.assign(draft.work, { undo: null, edit: null, hibernate: null, retryRequested: false, drift: [] });
  return deletion;
}
