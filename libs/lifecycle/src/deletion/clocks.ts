// The times that the steps of the ladder go by.
import { type Deletion, type SeenError, startOf } from '../model/deletion.js';
import type { Policy } from '../model/policy.js';
import { hasGivenUp } from '../model/shoot.js';
import { after, latest, type Time } from '../model/time.js';
import type { DeletionContext } from '../pass/rule.js';
import { provenErrors, standingErrors } from './listed-errors.js';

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

/** When the deletion counts as stalled, unless it gets further. */
export function stallsAt({ cluster, policy, now }: DeletionContext): Time {
  return after(cluster.operation?.progressedAt ?? now, policy.force.settleSeconds);
}

/** The listed errors, longest-standing first. They stay through a retry, when the Shoot itself proves nothing. */
export function listedErrorsOf({ deletion, policy, shoot }: DeletionContext): SeenError[] {
  // Gardener can give up before it reaches the task that failed. The error stays listed then, but no force can follow.
  if (hasGivenUp(shoot)) return provenErrors(deletion.errorsSeen, policy.force.codes, shoot);
  return standingErrors(deletion.errorsSeen, policy.force.codes);
}
