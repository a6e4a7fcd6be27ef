import type { Deletion, Retry, RetryKind } from '../model/deletion.js';
import { boundPatch } from '../model/garden-request.js';
import { evidenceOf } from '../model/observation.js';
import { annotationOf, errorsOf, hasGivenUp, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import { after, type Time } from '../model/time.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { isGoingOut, planForce } from './force-plan.js';
import { isOfThisDeletion } from './listed-errors.js';

const MESSAGES: Record<RetryKind, string> = {
  scheduled: 'Gardener had given up, and was asked to try again.',
  last: 'Gardener was asked to try one last time before force.',
  admin: 'Gardener was asked to try again, as an admin requested.',
};

function gaveUpAtOf(retry: Retry): Time | null {
  return retry.kind === 'none' ? null : retry.gaveUpAt;
}

function unsent(gaveUpAt: Time | null): Retry {
  return gaveUpAt ? { kind: 'waiting', gaveUpAt } : { kind: 'none' };
}

/** Follows a retry from the write to Gardener's picking it up, which is when it counts. */
export function observeRetry(draft: Draft, shoot: Shoot, deletion: Deletion, justSettled: boolean): void {
  const { retry } = deletion;
  const gaveUpAt = hasGivenUp(shoot) ? (gaveUpAtOf(retry) ?? draft.now) : null;
  deletion.retry = retry.kind === 'sent' ? { ...retry, gaveUpAt } : unsent(gaveUpAt);
  if (retry.kind !== 'sent' || draft.work.intent?.step === 'retry') return;
  const { sent } = retry;
  const landed = shoot.metadata.generation > sent.generation || annotationOf(shoot, OPERATION_ANNOTATION) === 'retry';
  if (!landed) return draft.setDeletion({ retry: unsent(gaveUpAt) });
  if (justSettled) {
    draft.work.retryRequested = false;
    const evidence = { ...evidenceOf(shoot), kind: sent.kind };
    draft.note({ reason: 'retry_sent', message: MESSAGES[sent.kind], evidence });
  }
  if ((shoot.status?.observedGeneration ?? 0) <= sent.generation) return;
  deletion.retry = unsent(gaveUpAt && draft.now);
  deletion.retries += 1;
  if (sent.kind === 'scheduled') deletion.scheduledRetries += 1;
  if (sent.kind === 'last') deletion.lastRetry = sent;
  draft.setWork({ repeats: { ...draft.work.repeats, retry: undefined } });
}

/** Ladder step 5: an admin's retry, else the last one before force, else a scheduled one. */
export function retry(context: DeletionContext): Proposal[] {
  const { cluster, deletion, policy, shoot } = context;
  // An admin's request waits for the attempt under way, which may still use a broken credential. It does not if the
  // deletion is failing already: Gardener may then never be seen at rest, and force waits for it.
  const resting = ['Failed', 'Error'].includes(shoot.status?.lastOperation?.state ?? '');
  const failing = errorsOf(shoot).some((error) => isOfThisDeletion(shoot, error));
  if (cluster.work.retryRequested && (resting || failing)) return [{ ...send(context, 'admin'), announce: 'retry' }];
  if (deletion.retry.kind !== 'waiting' || deletion.phase.kind === 'forced') return [];

  const plan = planForce(context);
  const last: Proposal[] = plan?.due === 'last_retry' ? [{ ...send(context, 'last'), brake: 'force' }] : [];
  if (isGoingOut(plan, context) || deletion.scheduledRetries >= policy.retry.limit) return last;
  const at = after(deletion.retry.gaveUpAt, policy.retry.afterSeconds);
  return [...last, { ...send(context, 'scheduled'), announce: 'retry', at }];
}

function send({ cluster, deletion, shoot, now }: DeletionContext, kind: RetryKind): Proposal {
  // Gardener takes `retry` only after giving up. While it backs off in `Error`, `reconcile` is what hurries it.
  const operation = shoot.status?.lastOperation?.state === 'Failed' ? 'retry' : 'reconcile';
  const sent = { kind, generation: shoot.metadata.generation, sentAt: now, brakedAt: cluster.brakedAt };
  return {
    request: boundPatch('retry', shoot, { annotations: { [OPERATION_ANNOTATION]: operation } }),
    brake: 'remedy',
    fenced: true,
    record: (draft) => draft.setDeletion({ retry: { kind: 'sent', gaveUpAt: gaveUpAtOf(deletion.retry), sent } }),
  };
}
