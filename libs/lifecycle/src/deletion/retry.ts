import type { Deletion, RetryKind } from '../model/cluster.js';
import { evidenceOf } from '../model/observation.js';
import { boundPatch } from '../model/garden-request.js';
import type { Turn } from '../pass/turn.js';
import type { Policy } from '../model/policy.js';
import { annotationOf, errorsOf, hasGivenUp, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import { after, type Time } from '../model/time.js';
import { isBraked } from '../pass/brakes.js';
import { isOfThisDeletion } from './listed-errors.js';

const MESSAGES: Record<RetryKind, string> = {
  scheduled: 'Gardener had given up, and was asked to try again.',
  last: 'Gardener was asked to try one last time before force.',
  admin: 'Gardener was asked to try again, as an admin requested.',
};

/** Follows a retry from the write to Gardener's picking it up, which is when it counts. */
export function trackRetry(turn: Turn, shoot: Shoot, deletion: Deletion, justSettled: boolean): void {
  deletion.gaveUpAt = hasGivenUp(shoot) ? (deletion.gaveUpAt ?? turn.now) : null;
  const retry = deletion.retrySent;
  if (!retry || turn.work.intent?.step === 'retry') return;
  const landed = shoot.metadata.generation > retry.generation || annotationOf(shoot, OPERATION_ANNOTATION) === 'retry';
  if (!landed) {
    deletion.retrySent = null;
    return;
  }
  if (justSettled) {
    turn.work.retryRequested = false;
    const evidence = { ...evidenceOf(shoot), kind: retry.kind };
    turn.note({ reason: 'retry_sent', message: MESSAGES[retry.kind], evidence });
  }
  if ((shoot.status?.observedGeneration ?? 0) <= retry.generation) return;
  deletion.retrySent = null;
  deletion.retries += 1;
  deletion.gaveUpAt &&= turn.now;
  if (retry.kind === 'scheduled') deletion.scheduledRetries += 1;
  if (retry.kind === 'last') deletion.lastRetry = retry;
}

export function nextRetryAt(deletion: Deletion, { retry }: Policy): Time | null {
  const isLeft = deletion.scheduledRetries < retry.limit && !deletion.retrySent && !deletion.forcedAt;
  return isLeft && deletion.gaveUpAt ? after(deletion.gaveUpAt, retry.afterSeconds) : null;
}

/**
 * Ladder step 5. An admin's request waits for the attempt under way, which may still use a broken credential.
 * It does not if the deletion is failing already: Gardener may then never be seen at rest, and force waits for it.
 */
export function considerRetry(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  const resting = ['Failed', 'Error'].includes(shoot.status?.lastOperation?.state ?? '');
  const failing = errorsOf(shoot).some((error) => isOfThisDeletion(shoot, error));
  const requested = turn.work.retryRequested && (resting || failing);
  const dueAt = nextRetryAt(deletion, turn.policy);
  if (!requested && !(dueAt && turn.reached(dueAt))) return;
  if (!isBraked(turn, 'remedy')) sendDeletionRetry(turn, shoot, deletion, requested ? 'admin' : 'scheduled');
}

export function sendDeletionRetry(turn: Turn, shoot: Shoot, deletion: Deletion, kind: RetryKind): void {
  if ((deletion.retrySent && kind !== 'admin') || !turn.may('retry')) return;
  // Gardener takes `retry` only after giving up. While it backs off in `Error`, `reconcile` is what hurries it.
  const operation = shoot.status?.lastOperation?.state === 'Failed' ? 'retry' : 'reconcile';
  deletion.retrySent = {
    kind,
    generation: shoot.metadata.generation,
    sentAt: turn.now,
    brakedAt: turn.cluster.brakedAt,
  };
  turn.commit('retry', shoot, boundPatch(shoot, { annotations: { [OPERATION_ANNOTATION]: operation } }));
}
