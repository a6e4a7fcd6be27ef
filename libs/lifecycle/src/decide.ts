import { type Cluster, GARDEN, isClosed } from './cluster.js';
import { recordGone } from './deletion/gone.js';
import { deleteGracefully } from './deletion/graceful.js';
import { climbLadder } from './deletion/ladder.js';
import { retain } from './deletion/retention.js';
import type { Change } from './draft.js';
import { belongsToAnotherInstallation } from './marks.js';
import { evidenceOf, type Sighting, summarize } from './observation.js';
import type { Action } from './pass/action.js';
import { keepAttention, reportTroubles, settleAttention, watchForOverdue } from './pass/attention.js';
import { finishRelease, reopenForLateCreate } from './pass/closed.js';
import { bind, createShoot, failCreation } from './pass/creation.js';
import { settleIntent } from './pass/fence.js';
import { noteOutcome } from './pass/outcome.js';
import { isOurs, keepMarks } from './pass/ownership.js';
import { expire, keepRunning } from './pass/running.js';
import { type Circumstances, Turn } from './pass/turn.js';
import type { Policy } from './policy.js';
import { finalizersOf, isBeingDeleted, isOlderVersion, type Shoot } from './shoot.js';

export interface Decision extends Change {
  /** What to ask of the garden once the change is stored. Then decide again, with the outcome. */
  action: Action | null;
}

/**
 * What should happen to a cluster now. It depends on the current state alone, so deciding twice is harmless, and it
 * has no I/O and no clock. Store the change before carrying out the action: the change holds the intent behind it.
 */
export function decide(cluster: Cluster, sighting: Sighting, policy: Policy, circumstances: Circumstances): Decision {
  const turn = new Turn(cluster, policy, circumstances);
  noteOutcome(turn);
  if (!isClosed(turn.cluster)) judge(turn, sighting);
  if (turn.cluster.state === 'released') finishRelease(turn, sighting);
  if (turn.cluster.state === 'deleted' && sighting.kind === 'present' && reopenForLateCreate(turn, sighting)) {
    follow(turn, sighting.shoot, sighting.fresh);
  }
  if (turn.action) return { ...turn.change(), action: turn.action };

  reportTroubles(turn);
  if (!isClosed(turn.cluster)) {
    watchForOverdue(turn);
    settleAttention(turn);
  }
  return { ...turn.change(turn.dueAt), action: null };
}

function judge(turn: Turn, sighting: Sighting): void {
  const recorded = turn.cluster.shoot;
  if (sighting.kind === 'absent') return recorded ? recordGone(turn, sighting.last) : judgeWithoutShoot(turn);
  if (sighting.kind === 'unknown') {
    return recorded || turn.work.createAttempts > 0 || turn.circumstances.attempt
      ? lookAgain(turn)
      : judgeWithoutShoot(turn);
  }
  const { shoot, fresh } = sighting;
  if (!isOurs(turn, shoot)) {
    // The cache may still show an earlier Shoot of this name.
    if (!fresh) return lookAgain(turn);
    return recorded ? recordGone(turn) : judgeWithoutShoot(turn, shoot);
  }
  if (!fresh && recorded && isOlderVersion(shoot.metadata.resourceVersion, recorded.metadata.resourceVersion)) {
    return lookAgain(turn);
  }
  follow(turn, recorded && !fresh ? afterLastWrite(shoot, recorded) : shoot, fresh);
}

/** The write that removes the last finalizer gets no new version, so the cache's copy from before it looks current. */
function afterLastWrite(cached: Shoot, recorded: Shoot): Shoot {
  const ended = isBeingDeleted(recorded) && finalizersOf(recorded).length === 0;
  if (!ended || cached.metadata.resourceVersion !== recorded.metadata.resourceVersion) return cached;
  return { ...cached, metadata: { ...cached.metadata, finalizers: [] } };
}

function lookAgain(turn: Turn): void {
  turn.read();
  keepAttention(turn);
  // Nothing was judged, so no step has been given up: each keeps its backoff.
  for (const step of Object.keys(turn.work.troubles)) turn.wanted.add(step as Action['step']);
}

/** The cluster has never had a Shoot. `stranger` is someone else's, under its name. */
function judgeWithoutShoot(turn: Turn, stranger?: Shoot): void {
  const { cluster } = turn;
  expire(turn);
  if (cluster.deletion) {
    turn.close('deleted', { reason: 'never_created', message: 'The cluster has no Shoot to delete.' });
  } else if (cluster.state === 'pending' && stranger) {
    const message = `Another Shoot is already named ${cluster.namespace}/${cluster.name}. Delete this cluster and choose another name.`;
    failCreation(turn, { code: 'name_taken', message, codes: [] });
  } else if (cluster.state === 'pending') {
    createShoot(turn);
  }
}

function follow(turn: Turn, shoot: Shoot, fresh: boolean): void {
  const { cluster } = turn;
  if (belongsToAnotherInstallation(shoot, turn.circumstances.installation)) {
    const message = 'The Shoot carries the label of another shootkeeper installation, so this one leaves it alone.';
    return turn.close('released', { reason: 'taken_over', message, actor: GARDEN, evidence: evidenceOf(shoot) });
  }
  if (!cluster.shoot) bind(turn, shoot);
  cluster.shoot = summarize(shoot);
  const settled = settleIntent(turn, shoot);
  keepMarks(turn, shoot);
  if (isBeingDeleted(shoot)) return climbLadder(turn, shoot, { fresh, settled });

  expire(turn);
  if (!cluster.deletion) keepRunning(turn, shoot);
  else if (!retain(turn, shoot, cluster.deletion)) deleteGracefully(turn, shoot, cluster.deletion);
}
