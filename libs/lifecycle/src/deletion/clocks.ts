// The times that the steps of the ladder go by.
import { type Deletion, type SeenError, startOf } from '../model/deletion.js';
import type { Policy } from '../model/policy.js';
import { hasGivenUp } from '../model/shoot.js';
import { after, latest, type Time } from '../model/time.js';
import type { DeletionContext } from '../pass/rule.js';
import { provenErrors, standingErrors } from './listed-errors.js';

const MIN_PICKUP_SECONDS = 10;

type ClockFacts = Pick<DeletionContext, 'deletion' | 'shoot' | 'policy'>;

export function graceEndOf(deletion: Deletion | null): Time | null {
  const startedAt = startOf(deletion);
  return startedAt && deletion?.gracePeriodSeconds != null ? after(startedAt, deletion.gracePeriodSeconds) : null;
}

export function settlesAt({ since }: SeenError, policy: Policy): Time {
  return after(since, policy.force.settleSeconds);
}

/** When both waits for this error end, or null if there is no deadline. */
export function forceTimeOf(error: SeenError, deletion: Deletion | null, policy: Policy): Time | null {
  const graceEnd = graceEndOf(deletion);
  return graceEnd && latest(graceEnd, settlesAt(error, policy));
}

/** When the deletion counts as stalled, unless it gets further. An attempt that we asked for is measured by itself. */
export function stallsAt({ cluster, deletion, shoot, policy, now }: DeletionContext): Time {
  const inAttempt = hasGivenUp(shoot) ? null : deletion.sinceRetry?.progressedAt;
  return after(latest(cluster.operation?.progressedAt ?? now, inAttempt), policy.force.settleSeconds);
}

/** When a retry that Gardener has not picked up counts as ignored. An attempt that is running comes first. */
export function retryIgnoredAt({ deletion: { retry }, shoot, policy }: ClockFacts): Time | null {
  if (retry.kind !== 'sent' || shoot.status?.lastOperation?.state === 'Processing') return null;
  return after(retry.sent.sentAt, Math.max(policy.force.settleSeconds, MIN_PICKUP_SECONDS));
}

export function isRetryIgnored(facts: ClockFacts & { now: Time }): boolean {
  const time = retryIgnoredAt(facts);
  return time !== null && time <= facts.now;
}

/** The listed errors, longest-standing first. They stay through a retry, when the Shoot itself proves nothing. */
export function listedErrorsOf({ deletion, policy, shoot }: ClockFacts): SeenError[] {
  // Gardener can give up before it reaches the task that failed. The error stays listed then, but no force can follow.
  if (hasGivenUp(shoot)) return provenErrors(deletion.errorsSeen, policy.force.codes, shoot);
  return standingErrors(deletion.errorsSeen, policy.force.codes);
}
