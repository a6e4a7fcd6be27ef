import type { Deletion, Retry, RetryKind, SentRetry } from '../model/deletion.js';
import { boundPatch } from '../model/garden-request.js';
import { complaintOf, evidenceOf } from '../model/observation.js';
import { annotationOf, hasGivenUp, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import { after, type Time } from '../model/time.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { listedErrorsOf, retryIgnoredAt } from './clocks.js';
import { isGoingOut, lastRetriesOf, planForce } from './force-plan.js';

const MESSAGES: Record<RetryKind, string> = {
  scheduled: 'Gardener had given up, and was asked to try again.',
  last: 'Gardener was asked to try one last time before force.',
  admin: 'Gardener was asked to try again, as a person requested.',
};

const MAX_DOUBLINGS = 6;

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
  deletion.sinceRetry = { progress: 0, progressedAt: draft.now };
  if (sent.kind === 'scheduled') deletion.scheduledRetries += 1;
  if (sent.kind === 'last') deletion.lastRetry = sent;
  draft.setWork({ repeats: { ...draft.work.repeats, retry: undefined } });
}

/** Ladder step 5: an admin's retry, else the last one before force, else a scheduled one. */
export function retry(context: DeletionContext): Proposal[] {
  const { cluster, deletion, policy, shoot } = context;
  if (cluster.work.retryRequested) {
    // Gardener takes no operation before its first. After that, it starts anew when the attempt under way has ended.
    const waitsFor = { type: 'gardener', message: 'Gardener has not started on the Shoot.' } as const;
    return [{ announce: 'retry', ...(shoot.status?.lastOperation ? send(context, 'admin') : { waitsFor }) }];
  }
  if (deletion.retry.kind === 'sent') return ignored(context, deletion.retry.sent);
  if (deletion.retry.kind !== 'waiting' || deletion.phase.kind === 'forced') return [];

  const plan = planForce(context);
  const last: Proposal[] = plan?.due === 'last_retry' ? [{ ...send(context, 'last'), brake: 'force' }] : [];
  if (isGoingOut(plan, context) || deletion.scheduledRetries >= policy.retry.limit) return last;
  const doublings = listedErrorsOf(context)[0]?.mayPass ? Math.min(deletion.scheduledRetries, MAX_DOUBLINGS) : 0;
  const at = after(deletion.retry.gaveUpAt, policy.retry.afterSeconds * 2 ** doublings);
  return [...last, { ...send(context, 'scheduled'), announce: 'retry', at }];
}

function ignored(context: DeletionContext, { sentAt }: SentRetry): Proposal[] {
  const from = retryIgnoredAt(context);
  const answer = 'The garden accepted it, and Gardener has started no new attempt.';
  const summary = `Gardener has not picked up the retry of ${sentAt}. No force is coming until it does. Check that the gardenlet on the Shoot's seed is running, and that the Shoot is not marked to be ignored.`;
  const actions = [{ action: 'retry', detail: 'If the gardenlet is healthy, retry once more.' }];
  const evidence = { ...evidenceOf(context.shoot), step: 'retry', sent: OPERATION_ANNOTATION, answer };
  const report = complaintOf(context.shoot);
  return from ? [{ condition: { reason: 'no_progress', from, summary, report, actions, evidence } }] : [];
}

function send(context: DeletionContext, kind: RetryKind): Proposal {
  const { cluster, deletion, shoot, now } = context;
  // Gardener takes `retry` only after giving up. While it backs off in `Error`, `reconcile` is what hurries it.
  const operation = shoot.status?.lastOperation?.state === 'Failed' ? 'retry' : 'reconcile';
  const sent = {
    kind,
    generation: shoot.metadata.generation,
    sentAt: now,
    brakedAt: cluster.brakedAt,
    ...(kind === 'last' && { number: lastRetriesOf(context) + 1 }),
  };
  return {
    request: boundPatch('retry', shoot, { annotations: { [OPERATION_ANNOTATION]: operation } }),
    brake: 'remedy',
    fenced: true,
    record: (draft) => draft.setDeletion({ retry: { kind: 'sent', gaveUpAt: gaveUpAtOf(deletion.retry), sent } }),
  };
}
