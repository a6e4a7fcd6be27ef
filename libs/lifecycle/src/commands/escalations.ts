import { type Cluster, isClosed } from '../model/cluster.js';
import { isInRetention, startOf } from '../model/deletion.js';
import { adminForceRefusal, type ForceCase } from '../deletion/force-checks.js';
import { type Change, Draft, type Moment } from '../pass/draft.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import type { Pause, Policy } from '../model/policy.js';
import { finalizersOf, GARDENER_FINALIZER } from '../model/shoot.js';
import { restore, restoreObstacle } from './deletion.js';
import { invalidState, Refusal, refuseIf, tooLate } from './refusal.js';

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
    const check = adminForceRefusal(forceCase);
    if (!check) return null;
    const message = `Cannot force cluster ${cluster.name}: the check ${check.name} fails. ${check.detail}`;
    return new Refusal('force_not_allowed', message, check.name);
  }
  if (action === 'resume' && cluster.hold) return null;
  if (!deletion || isClosed(cluster)) return unless(false, 'This escalation is for a deletion under way.');
  const finalizers = shoot ? finalizersOf(shoot) : [];
  const gardenerIsDone = startOf(deletion) !== null && !finalizers.includes(GARDENER_FINALIZER);
  switch (action) {
    case 'hold':
      return tooLate(cluster, 'hold');
    case 'resume':
      return null;
    case 'retry':
      return unless(!gardenerIsDone && cluster.state !== 'retained', 'Gardener has nothing left to try.');
    case 'purge':
      return unless(isInRetention(deletion), 'It is not in retention.');
    case 'unblock':
      return (
        unless(
          startOf(deletion) && !gardenerIsDone,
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
  refuseIf(escalationObstacle({ cluster, shoot: cluster.shoot, policy, pauses, now }, escalation));
  const { action, reason, actor, finalizer } = escalation;
  const draft = new Draft(cluster, moment);
  const evidence = { action, reason, ...(finalizer && { finalizer }) };
  const entry = { reason: `${action}_requested`, message: reason, actor, evidence };
  const { deletion } = draft.cluster;
  if (action === 'restore') restore(draft, entry);
  else draft.note(entry);
  if (action === 'restore' || action === 'resume')
    Object.assign(draft.cluster, { hold: false }, cluster.hold && { brakedAt: now });
  if (!deletion) return draft.change();
  switch (action) {
    case 'retry':
      // Before the DELETE, there is only our own backoff to end.
      draft.setWork({ retryRequested: deletion.phase.kind !== 'unsent', failures: {}, repeats: {} });
      break;
    case 'force': {
      const { force } = deletion;
      const request = { by: actor, reason };
      deletion.force = force.kind === 'committed' ? { ...force, request } : { kind: 'requested', request };
      break;
    }
    case 'unblock':
      deletion.unblocked = [...new Set([...deletion.unblocked, 'admin' as const])];
      draft.effect({ type: 'runCleaners', cleaners: policy.unblock, actor });
      break;
    case 'hold':
      draft.cluster.hold = true;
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
