import { type Cluster, isClosed, isHeld } from '../model/cluster.js';
import { adminForceObstacle, type ForceCase, forceChecks } from '../deletion/force-checks.js';
import { type Change, Draft, type Moment } from '../pass/draft.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import type { Pause, Policy } from '../model/policy.js';
import { finalizersOf, GARDENER_FINALIZER } from '../model/shoot.js';
import { restore, restoreObstacle } from './deletion.js';
import { invalidState, Refusal, tooLate } from './refusal.js';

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
): Refusal | null {
  const { cluster, shoot, policy } = forceCase;
  const { deletion } = cluster;
  const unless = (holds: unknown, needs: string): Refusal | null =>
    holds ? null : invalidState(cluster, action.replace('_', ' a ').replace('finalizer', 'finalizer of'), needs);
  if (action === 'restore') return restoreObstacle(cluster);
  if (action === 'force') {
    const check = adminForceObstacle(forceChecks(forceCase));
    if (!check) return null;
    const message = `Cannot force cluster ${cluster.name}: the check ${check.name} fails. ${check.detail}`;
    return new Refusal('force_not_allowed', message, check.name);
  }
  if (action === 'resume' && isHeld(cluster)) return null;
  if (!deletion || isClosed(cluster)) return unless(false, 'This escalation is for a deletion under way.');
  const finalizers = shoot ? finalizersOf(shoot) : [];
  const gardenerIsDone = deletion.startedAt !== null && !finalizers.includes(GARDENER_FINALIZER);
  switch (action) {
    case 'hold':
      return tooLate(cluster, 'hold');
    case 'resume':
      return null;
    case 'retry':
      return unless(!gardenerIsDone && cluster.state !== 'retained', 'Gardener has nothing left to try.');
    case 'purge':
      return unless(cluster.state === 'retiring' || cluster.state === 'retained', 'It is not in retention.');
    case 'unblock':
      return (
        unless(
          deletion.startedAt && !gardenerIsDone,
          'Cleaners unblock a cluster only while Gardener is deleting it.',
        ) ?? unless(policy.unblock.length > 0, 'Its policy names no Cleaners under unblock.')
      );
    case 'remove_finalizer':
      return (
        unless(finalizer !== GARDENER_FINALIZER, "Gardener's own finalizer is never removed.") ??
        unless(finalizer !== HISTORY_FINALIZER, "shootkeeper's own finalizer goes by itself.") ??
        unless(gardenerIsDone, 'Other finalizers can be removed only once Gardener has finished.') ??
        unless(finalizers.includes(finalizer ?? ''), `Its Shoot has only these finalizers: ${finalizers.join(', ')}.`)
      );
  }
}

/** Records an admin's step, with who and why. A worker carries it out, judging a force again on a fresh Shoot. */
export function escalate(
  cluster: Cluster,
  { policy, pauses }: { policy: Policy; pauses: Pause[] },
  escalation: Escalation & { actor: string },
  moment: Moment,
): Change {
  const { now } = moment;
  const obstacle = escalationObstacle({ cluster, shoot: cluster.shoot, policy, pauses, now }, escalation);
  if (obstacle) throw obstacle;
  const { action, reason, actor, finalizer } = escalation;
  const draft = new Draft(cluster, moment);
  const evidence = { action, reason, ...(finalizer && { finalizer }) };
  const entry = { reason: `${action}_requested`, message: reason, actor, evidence };
  const { deletion } = draft.cluster;
  if (action === 'restore') {
    restore(draft, entry);
    return draft.change();
  }
  draft.note(entry);
  if (!deletion) {
    // With no deletion, only a resume gets this far.
    delete draft.work.keptHold;
    return draft.change();
  }
  switch (action) {
    case 'retry':
      Object.assign(draft.work, { retryRequested: true, troubles: {} });
      break;
    case 'force':
      deletion.forceRequest = { by: actor, reason };
      break;
    case 'unblock':
      deletion.unblocked = [...new Set([...deletion.unblocked, 'admin' as const])];
      draft.effect({ type: 'runCleaners', cleaners: policy.unblock, actor });
      break;
    case 'hold':
      deletion.hold = true;
      break;
    case 'resume':
      if (deletion.hold) draft.cluster.brakedAt = now;
      deletion.hold = false;
      break;
    case 'purge':
      if (deletion.purgeAt !== null && deletion.purgeAt > now) deletion.purgeAt = now;
      break;
    case 'remove_finalizer':
      deletion.finalizersToRemove = [...new Set([...deletion.finalizersToRemove, finalizer ?? ''])];
      break;
  }
  return draft.change();
}
