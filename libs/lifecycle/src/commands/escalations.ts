import { approvalsMissing, approvalsNeeded, validApprovals, withApproval } from '../deletion/approvals.js';
import { adminForceObstacle, adminForceRefusal, type ForceCase, forceChecks } from '../deletion/force-checks.js';
import { standingErrors } from '../deletion/listed-errors.js';
import { type Cluster, isClosed } from '../model/cluster.js';
import { type Deletion, isInRetention, startOf } from '../model/deletion.js';
import type { JsonObject } from '../model/json.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import type { Pause, Policy } from '../model/policy.js';
import { finalizersOf, GARDENER_FINALIZER, hasGivenUp, statusIsCurrent } from '../model/shoot.js';
import { pauseOver, pausesOver } from '../pass/brakes.js';
import { type Change, Draft, type Moment } from '../pass/draft.js';
import { isStuck } from '../pass/repeats.js';
import { restore, restoreObstacle } from './deletion.js';
import { invalidState, type Obstacle, refuseIf, tooLate } from './refusal.js';

export interface Escalation {
  action: 'retry' | 'force' | 'unblock' | 'hold' | 'resume' | 'restore' | 'purge' | 'remove_finalizer';
  reason: string;
  finalizer?: string;
  /** The same for all of one person's requests. It defaults to the actor's name. */
  identity?: string;
}

/** Why this escalation is not possible now, or null if it is. */
export function escalationObstacle(
  forceCase: ForceCase,
  { action, finalizer }: Omit<Escalation, 'reason'>,
): Obstacle | null {
  const { cluster, shoot, policy } = forceCase;
  const { deletion } = cluster;
  const verb = action === 'remove_finalizer' ? 'remove a finalizer of' : action;
  const because = (cause: string): Obstacle => invalidState(cluster, verb, cause);
  if (action === 'restore') return restoreObstacle(cluster);
  if (action === 'force') {
    // A retry that Gardener has not picked up may never end, so no force is left waiting for it.
    const check =
      shoot && statusIsCurrent(shoot) ? adminForceRefusal(forceCase) : adminForceObstacle(forceChecks(forceCase));
    if (!check) return null;
    const message = `Cannot force cluster ${cluster.name}. ${check.detail}`;
    return { code: 'force_not_allowed', message, check: check.name };
  }
  if (action === 'resume' && cluster.hold) return null;
  if (!deletion || isClosed(cluster)) return because('No deletion is under way.');
  const finalizers = shoot ? finalizersOf(shoot) : [];
  const gardenerIsDone = startOf(deletion) !== null && !finalizers.includes(GARDENER_FINALIZER);
  switch (action) {
    case 'hold':
      return tooLate(cluster, 'hold');
    case 'resume':
      return null;
    case 'retry':
      return gardenerIsDone || cluster.state === 'retained' ? because('Gardener has nothing left to try.') : null;
    case 'purge':
      return isInRetention(deletion) ? null : because('It is not in retention.');
    case 'unblock':
      if (!startOf(deletion) || gardenerIsDone)
        return because('Cleaners unblock a cluster only while Gardener is deleting it.');
      return policy.unblock.length > 0 ? null : because('Its policy names no Cleaners under unblock.');
    case 'remove_finalizer':
      if (finalizer === GARDENER_FINALIZER) return because("Gardener's own finalizer is never removed.");
      if (finalizer === HISTORY_FINALIZER) return because("shootkeeper's own finalizer goes by itself.");
      if (!gardenerIsDone) return because('Other finalizers can be removed only once Gardener has finished.');
      if (finalizers.includes(finalizer ?? '')) return null;
      return because(`Its Shoot has only these finalizers: ${finalizers.join(', ')}.`);
  }
}

/**
 * Why an escalation that is possible would do nothing now, or null if it would. One such request is still accepted, so
 * that a repeat is harmless. It is not offered, and a bulk escalation leaves it out.
 */
export function whyNoEffect(forceCase: ForceCase, { action, identity }: Omit<Escalation, 'reason'>): Obstacle | null {
  const { cluster, shoot, policy, pauses, now } = forceCase;
  const { deletion, hold, work } = cluster;
  const because = (cause: string): Obstacle => ({
    code: 'invalid_state',
    message: `To ${action} cluster ${cluster.name} would do nothing now. ${cause}`,
  });
  if (action === 'resume' && !hold) return because('It is not on hold.');
  if (action === 'force' && deletion) {
    const hasApproved = validApprovals(deletion.approvals, now).some((approval) => approval.identity === identity);
    const isShort = approvalsMissing(deletion.approvals, policy, now) > 0;
    return hasApproved && isShort ? because('You have approved it already, and another person must too.') : null;
  }
  if (action !== 'retry') return null;
  if (hold) return because('It is on hold, and nothing is sent until the hold ends.');
  const pause = pauseOver(startOf(deletion) ? 'remedy' : 'deletion', pauses, deletion);
  if (pause) return because(`A pause applies (${pause.reason}).`);
  const isBackingOff =
    Object.keys(work.failures).length > 0 || Object.values(work.repeats).some((repeat) => isStuck(repeat, now));
  const hibernationHasFailed = isInRetention(deletion) && shoot !== null && hasGivenUp(shoot);
  return startOf(deletion) || isBackingOff || hibernationHasFailed ? null : because('Nothing has failed yet.');
}

/** What a person should know before sending a force, beyond what every force does. */
export function noteOnForce({ cluster, policy, pauses, now }: ForceCase, identity?: string): string | undefined {
  const others = (cluster.deletion?.approvals ?? []).filter((approval) => approval.identity !== identity);
  const missing = approvalsMissing(others, policy, now) - 1;
  const notes = [
    ...(missing > 0
      ? [`This is one approval of ${approvalsNeeded(policy)}. The force waits for ${missing} more.`]
      : []),
    ...pausesOver('force', pauses, cluster.deletion).map(({ reason }) => `This force overrides a pause (${reason}).`),
  ];
  return notes.join(' ') || undefined;
}

/** Records an admin's step, with who and why. A worker carries it out, judging a force again on a fresh Shoot. */
export function escalate(
  cluster: Cluster,
  { policy, pauses }: { policy: Policy; pauses: Pause[] },
  { needsEffect, ...request }: Escalation & { actor: string; needsEffect?: boolean },
  moment: Moment,
): Change {
  const { now } = moment;
  const { action, reason, actor, finalizer, identity = actor } = request;
  const forceCase = { cluster, shoot: cluster.shoot, policy, pauses, now };
  refuseIf(escalationObstacle(forceCase, request));
  if (needsEffect) refuseIf(whyNoEffect(forceCase, { action, identity }));
  const draft = new Draft(cluster, moment);
  const evidence: JsonObject = { action, reason, ...(finalizer && { finalizer }) };
  const entry = { reason: `${action}_requested`, message: reason, actor, evidence };
  const { deletion } = draft.cluster;
  const endsHold = cluster.hold && (action === 'restore' || action === 'resume');
  if (endsHold) Object.assign(draft.cluster, { hold: false, brakedAt: now });
  const details = deletion && carryOut(draft, deletion, forceCase, { ...request, identity });
  if (action === 'restore') restore(draft, entry);
  else draft.note({ ...entry, evidence: { ...evidence, ...details } });
  return draft.change();
}

/** Returns what the history should keep beside the request itself. */
function carryOut(
  draft: Draft,
  deletion: Deletion,
  { policy, pauses, now }: ForceCase,
  request: Escalation & { actor: string; identity: string },
): JsonObject | undefined {
  const { action, reason, actor: by, identity, finalizer = '' } = request;
  switch (action) {
    case 'restore':
    case 'resume':
      return;
    case 'retry':
      // Before the DELETE, there is only our own backoff to end.
      draft.setWork({ retryRequested: deletion.phase.kind !== 'unsent', failures: {}, repeats: {} });
      if (startOf(deletion)) deletion.nextStep = { action, at: null };
      return;
    case 'force': {
      const errors = standingErrors(deletion.errorsSeen, policy.force.codes);
      deletion.approvals = withApproval(deletion.approvals, { by, identity, reason, at: now, errors });
      const counts = { approvals: deletion.approvals.length, approvalsNeeded: approvalsNeeded(policy) };
      if (approvalsMissing(deletion.approvals, policy, now) > 0) return counts;
      const { force } = deletion;
      deletion.force =
        force.kind === 'committed'
          ? { ...force, request: { by, reason } }
          : { kind: 'requested', request: { by, reason } };
      deletion.nextStep = { action, at: null };
      return { ...counts, overriddenPauses: pausesOver('force', pauses, deletion).map(({ id }) => id) };
    }
    case 'unblock':
      deletion.unblocked = [...new Set([...deletion.unblocked, 'admin' as const])];
      draft.effect({ type: 'runCleaners', cleaners: policy.unblock, actor: by });
      return { cleaners: policy.unblock };
    case 'hold':
      draft.cluster.hold = true;
      return;
    case 'purge':
      if (deletion.purgeAt !== null && deletion.purgeAt > now) deletion.purgeAt = now;
      deletion.nextStep = { action: 'delete', at: now };
      return;
    case 'remove_finalizer':
      deletion.finalizersToRemove = [...new Set([...deletion.finalizersToRemove, finalizer])];
  }
}
