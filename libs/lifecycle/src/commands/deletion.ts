import { beginDeletion, noteGraceFailure } from '../deletion/begin.js';
import { graceEndOf } from '../deletion/clocks.js';
import { beginRelease } from '../deletion/closed.js';
import { effectiveGrace } from '../deletion/grace-expression.js';
import { type Cluster, isClosed, type State } from '../model/cluster.js';
import { type Deletion, startOf } from '../model/deletion.js';
import { fieldOf } from '../model/json.js';
import { staysAsleep, wantsHibernation } from '../model/observation.js';
import type { Policy } from '../model/policy.js';
import { type Change, Draft, type Entry, type Moment } from '../pass/draft.js';
import { runningStateOf } from '../provisioning/running.js';
import { invalidState, type Obstacle, refuseIf, tooLate } from './refusal.js';

export function deletionObstacle(cluster: Cluster): Obstacle | null {
  const { state, name, deletion, deletionProtection } = cluster;
  if (state === 'released') return invalidState(cluster, 'delete', 'Adopt its Shoot again to delete it from here.');
  if (deletion || !deletionProtection) return null;
  return {
    code: 'deletion_protected',
    message: `Cluster ${name} is protected. Turn its deletion protection off first.`,
  };
}

/** A repeat changes nothing, unless it shortens the grace period. */
export function requestDeletion(
  cluster: Cluster,
  policy: Policy,
  { actor, gracePeriodSeconds, reason }: { actor: string; gracePeriodSeconds?: number; reason?: string },
  moment: Moment,
): Change {
  refuseIf(deletionObstacle(cluster));
  const draft = new Draft(cluster, moment);
  const { deletion } = draft.cluster;
  if (deletion) {
    const isGraceful = cluster.state !== 'deleted' && deletion.phase.kind !== 'forced';
    if (isGraceful && gracePeriodSeconds !== undefined)
      shortenGrace(draft, deletion, policy, gracePeriodSeconds, actor);
    return draft.change();
  }
  const entry = { reason: 'deletion_requested', message: reason ?? 'Deletion was requested.', actor };
  beginDeletion(draft, policy, entry, { retain: true, gracePeriodSeconds });
  return draft.change();
}

function shortenGrace(draft: Draft, deletion: Deletion, policy: Policy, requested: number, actor: string): void {
  const before = deletion.gracePeriodSeconds;
  const { seconds, failure } = effectiveGrace(policy.grace.expression, requested, draft.cluster);
  if (failure !== undefined && before !== null) noteGraceFailure(draft, failure);
  if (seconds === null || (before !== null && seconds >= before)) return;
  draft.setDeletion({ gracePeriodSeconds: seconds, skipsGraceAnnotations: false });
  draft.work.repeats = {};
  // Otherwise a caller could turn an error that had settled long ago into a force at once, with no warning.
  deletion.errorsSeen = deletion.errorsSeen.map((error) => ({ ...error, since: draft.now }));
  draft.note({
    reason: 'grace_shortened',
    message: `The grace period was cut to ${seconds} seconds from the start of the deletion.`,
    actor,
    evidence: { before, gracePeriodSeconds: seconds, graceEndsAt: graceEndOf(deletion) },
  });
}

export function restoreObstacle(cluster: Cluster): Obstacle | null {
  const { deletion, name } = cluster;
  if (cluster.state === 'released' || !deletion)
    return invalidState(cluster, 'restore', 'No deletion has been requested.');
  if (cluster.closedAt === null && !startOf(deletion) && cluster.work.intent?.step !== 'delete') return null;
  const message = `Cannot restore cluster ${name}: its deletion has gone to the garden, which cannot be undone.`;
  return { code: 'not_restorable', message };
}

/** Where a restored cluster starts from. It is at rest only once a worker has seen the Shoot as it used to be. */
function restoredState(cluster: Cluster): State {
  const { shoot, work } = cluster;
  if (!shoot) return 'pending';
  const hibernation = work.undo?.hibernation;
  const isUntouched = hibernation === undefined || (staysAsleep(hibernation) && wantsHibernation(shoot));
  if (isUntouched) return runningStateOf(shoot, cluster);
  const wasAwake = fieldOf(hibernation, 'enabled') !== true;
  return wasAwake && wantsHibernation(shoot) ? 'waking' : 'updating';
}

export function restore(draft: Draft, entry: Entry & { actor: string }): void {
  const { cluster } = draft;
  cluster.deletion = null;
  cluster.attention = null;
  if (cluster.expiresAt !== null && cluster.expiresAt <= draft.now) cluster.expiresAt = null;
  draft.startOperation('restore', entry.actor);
  draft.move(restoredState(cluster), entry);
}

/** Only an admin ends a hold. Otherwise a restore and a second DELETE would be a way round it. */
export function requestRestore(cluster: Cluster, actor: string, moment: Moment, { byAdmin = false } = {}): Change {
  refuseIf(restoreObstacle(cluster));
  const draft = new Draft(cluster, moment);
  draft.cluster.hold &&= !byAdmin;
  const message = `The deletion was called off.${draft.cluster.hold ? ' The hold stays, and stops the next one until an operator lifts it.' : ''}`;
  restore(draft, { reason: 'restore_requested', message, actor });
  return draft.change();
}

export function releaseObstacle(cluster: Cluster): Obstacle | null {
  if (cluster.state === 'released') return null;
  if (isClosed(cluster)) return invalidState(cluster, 'release', 'There is no Shoot left to release.');
  return tooLate(cluster, 'release');
}

/** Stops managing a cluster at once. A worker then takes our marks off its Shoot. */
export function release(
  cluster: Cluster,
  { actor, reason }: { actor: string; reason?: string },
  moment: Moment,
): Change {
  const draft = new Draft(cluster, moment);
  if (cluster.state === 'released') return draft.change();
  refuseIf(releaseObstacle(cluster));
  const message = reason ?? 'The cluster is no longer managed. Its Shoot stays.';
  beginRelease(draft, { reason: 'released', message, actor });
  return draft.change();
}
