import { SHOOTKEEPER } from '../model/cluster.js';
import { beginDeletion } from './begin.js';
import { CLUSTER_ID_LABEL, lateApplierOf } from '../model/marks.js';
import { evidenceOf, type ObservedShoot, summarize } from '../model/observation.js';
import { isOlderVersion, type Shoot } from '../model/shoot.js';
import { bind, createAttemptOf } from '../provisioning/creation.js';
import { settleIntent } from '../pass/fence.js';
import { carriesOurLabel, isOurs } from '../provisioning/ownership.js';
import type { Turn } from '../pass/turn.js';
import { undoDeletion } from '../provisioning/undo.js';
import { removalOfMarks } from '../provisioning/unmark.js';

/**
 * A stalled worker's create can land after its cluster was deleted. A copy of the old manifest that someone applies
 * on purpose carries our label too, but with the number of an attempt that has already landed.
 */
function isLateCreate(turn: Turn, shoot: Shoot): boolean {
  if (!carriesOurLabel(turn, shoot) || shoot.metadata.uid === turn.cluster.shoot?.metadata.uid) return false;
  const { createAttempts, landedAttempts } = turn.work;
  const attempt = createAttemptOf(shoot);
  return !turn.cluster.shoot || (attempt <= createAttempts && !landedAttempts.includes(attempt));
}

/** Reopens a deleted cluster to delete a Shoot that arrived late, and says whether it did. */
export function reopenForLateCreate(
  turn: Turn,
  { shoot, fresh }: Extract<ObservedShoot, { kind: 'present' }>,
): boolean {
  if (!isLateCreate(turn, shoot)) return false;
  if (!fresh) {
    turn.read();
    return false;
  }
  bind(turn, shoot);
  turn.cluster.shoot = summarize(shoot);
  const message = 'A create that was thought lost reached the garden after the cluster was deleted.';
  const entry = { reason: 'late_create', message, actor: SHOOTKEEPER, evidence: evidenceOf(shoot) };
  // The deletion that this finishes was asked for, and let through, long ago.
  beginDeletion(turn, turn.policy, entry, { retain: false }).counted = true;
  return true;
}

/** Leaves a released cluster's Shoot as if shootkeeper had never managed it. */
export function finishRelease(turn: Turn, observed: ObservedShoot): void {
  const { work, cluster } = turn;
  if (observed.kind === 'unknown') {
    if (work.releasing) turn.read();
    return;
  }
  if (observed.kind === 'present') {
    const { shoot, fresh } = observed;
    const { labels } = shoot.metadata;
    const unclaimed = work.releasing ? !labels?.[CLUSTER_ID_LABEL] : lateApplierOf(labels) === cluster.id;
    const ours = isOurs(turn, shoot) ? carriesOurLabel(turn, shoot) || unclaimed : isLateCreate(turn, shoot);
    const stale =
      cluster.shoot && isOlderVersion(shoot.metadata.resourceVersion, cluster.shoot.metadata.resourceVersion);
    if (work.releasing && !fresh && (stale || !ours)) return turn.read();
    // Recorded, so that a view from before our last write cannot pass for a Shoot with nothing to put back.
    if (ours && work.undo) cluster.shoot = summarize(shoot);
    if (ours && !clearMarks(turn, shoot)) return;
  }
  Object.assign(work, { releasing: false, intent: null, undo: null });
}

/** Says whether nothing of ours is left. */
function clearMarks(turn: Turn, shoot: Shoot): boolean {
  settleIntent(turn, shoot);
  undoDeletion(turn, shoot);
  if (turn.work.intent || turn.work.undo) return false;
  const removal = removalOfMarks(shoot);
  if (removal) turn.ask('release', removal);
  return removal === null;
}
