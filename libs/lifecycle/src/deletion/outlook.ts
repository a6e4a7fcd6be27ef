import type { Deletion, NextStep, SeenError } from '../model/cluster.js';
import { complaintOf, evidenceOf } from '../model/observation.js';
import type { Turn } from '../pass/turn.js';
import { errorsOf, hasGivenUp, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { after, latest, type Time } from '../model/time.js';
import { forceChecks, forceModeOf, forceTimeOf } from './force-checks.js';
import { graceEndOf } from './grace.js';
import { isOfThisDeletion, provenErrors, standingErrors } from './listed-errors.js';
import { nextRetryAt } from './retry.js';

/** How a graceful deletion stands against its two clocks. */
export interface Standing {
  /** The longest-standing listed error. It stays through a retry, when the Shoot itself proves nothing. */
  error: SeenError | undefined;
  errorHasSettled: boolean;
  graceIsOver: boolean;
  stalled: boolean;
}

export function isStalled(turn: Turn): boolean {
  const { operation, policy } = turn;
  return operation !== null && turn.reached(after(operation.progressedAt, policy.force.settleSeconds));
}

export function standingOf(turn: Turn, shoot: Shoot, deletion: Deletion): Standing {
  const { force } = turn.policy;
  // Gardener can give up before it reaches the task that failed. The error stays listed then, but no force can follow.
  const errors = hasGivenUp(shoot)
    ? provenErrors(deletion.errorsSeen, force.codes, shoot)
    : standingErrors(deletion.errorsSeen, force.codes);
  const graceEnd = graceEndOf(deletion);
  // Each error has a clock of its own, and any of them may be the one that the Shoot still proves.
  const settled = errors.filter(({ since }) => turn.reached(after(since, force.settleSeconds)));
  return {
    error: errors[0],
    errorHasSettled: settled.length > 0,
    graceIsOver: graceEnd !== null && turn.reached(graceEnd),
    stalled: isStalled(turn),
  };
}

/** When force follows by itself if nothing changes. */
function automaticForceAt(turn: Turn, { error }: Standing): Time | null {
  const { cluster, policy, circumstances } = turn;
  const forceAt = error && forceModeOf(cluster, policy) === 'auto' ? forceTimeOf(error, turn) : null;
  const { changedAt } = circumstances.unblocking;
  return forceAt && latest(forceAt, changedAt && after(changedAt, policy.force.settleSeconds));
}

export function nextStepOf(turn: Turn, deletion: Deletion, standing: Standing): NextStep | null {
  const retryAt = nextRetryAt(deletion, turn.policy);
  const forceAt = automaticForceAt(turn, standing);
  if (deletion.forceRequest) return { action: 'force', at: null };
  if (retryAt && !(forceAt && forceAt <= retryAt)) return { action: 'retry', at: retryAt };
  if (forceAt) return { action: 'force', at: forceAt };
  const graceEnd = graceEndOf(deletion);
  const mayUnblock = graceEnd && turn.policy.unblock.length > 0 && !deletion.unblocked.includes('grace_over');
  const stallsAt = turn.operation && after(turn.operation.progressedAt, turn.policy.force.settleSeconds);
  return mayUnblock ? { action: 'unblock', at: latest(graceEnd, stallsAt) } : null;
}

/** The warning of ladder step 5, and ladder step 8. */
export function raiseDeletionConcerns(turn: Turn, shoot: Shoot, deletion: Deletion, standing: Standing): void {
  const { cluster, policy, now, circumstances } = turn;
  const { error, errorHasSettled, graceIsOver, stalled } = standing;
  const evidence = evidenceOf(shoot);
  const forceAt = automaticForceAt(turn, standing);
  const ignored = deletion.retrySent ? ` Gardener has not picked up the retry of ${deletion.retrySent.sentAt}.` : '';
  const report = `Gardener says: ${complaintOf(shoot)}${ignored}`;
  const fix = 'Fix the cause and escalate with retry, and nothing leaks.';

  const retriesAreSpent = deletion.gaveUpAt !== null && deletion.scheduledRetries >= policy.retry.limit;
  if (retriesAreSpent || errorHasSettled) {
    const outlook = forceAt ? `Otherwise force follows from ${forceAt}.` : 'It will not be forced by itself.';
    turn.concern('deletion_failing', `The deletion keeps failing. ${fix} ${outlook} ${report}`, {
      ...evidence,
      forceAt,
    });
  }
  if (!graceIsOver || !stalled || forceAt || deletion.forceRequest) return;
  if (!error) {
    const checks = forceChecks({ cluster, shoot, policy, pauses: circumstances.pauses, now });
    const why = checks.find(({ name }) => name === 'listed_error')?.detail;
    const advice = `The deletion is stuck, and cannot be forced. ${why} See the diagnosis, then escalate with retry or unblock.`;
    turn.concern('no_listed_error', `${advice} ${report}`, evidence);
  } else if (forceModeOf(cluster, policy) === 'never') {
    turn.concern(
      'force_disabled',
      `The deletion is stuck on ${error.code}, and the policy never forces. ${fix} ${report}`,
      evidence,
    );
  } else {
    const advice = `The deletion is stuck on ${error.code}, and the policy leaves force to an admin. ${fix} Or escalate with force.`;
    turn.concern('approval_needed', `${advice} ${report}`, evidence);
  }
}

/** The errors from before the force stay listed while it runs, so only a new one shows that it has failed. */
export function raiseForceFailure(turn: Turn, shoot: Shoot): void {
  const state = shoot.status?.lastOperation?.state;
  const failed =
    (statusIsCurrent(shoot) && (state === 'Failed' || state === 'Error')) ||
    errorsOf(shoot).some((error) => isOfThisDeletion(shoot, error));
  if (!failed) return;
  turn.concern(
    'force_failed',
    `The force deletion has failed, and there is no stronger step. Fix the cause and escalate with retry. Gardener says: ${complaintOf(shoot)}`,
    evidenceOf(shoot),
  );
}
