import { type Cluster, GARDEN, isClosed } from './model/cluster.js';
import { recordGone } from './deletion/gone.js';
import { deleteGracefully } from './deletion/graceful.js';
import { climbLadder } from './deletion/ladder.js';
import { retain } from './deletion/retention.js';
import type { Change } from './pass/draft.js';
import { belongsToAnotherInstallation } from './model/marks.js';
import { evidenceOf, type ObservedShoot, summarize } from './model/observation.js';
import type { GardenRequest } from './model/garden-request.js';
import { keepAttention, reportTroubles, settleAttention, watchForOverdue } from './pass/attention.js';
import { finishRelease, reopenForLateCreate } from './deletion/closed.js';
import { bind, createShoot, failCreation } from './provisioning/creation.js';
import { settleIntent } from './pass/fence.js';
import { noteOutcome } from './pass/failures.js';
import { isOurs, keepMarks } from './provisioning/ownership.js';
import { expire, keepRunning } from './provisioning/running.js';
import { type ReconcileInput, Turn } from './pass/turn.js';
import type { Policy } from './model/policy.js';
import { finalizersOf, isBeingDeleted, isOlderVersion, type Shoot } from './model/shoot.js';

export interface Decision extends Change {
  /** What to ask of the garden once the change is stored. Then decide again, with the outcome. */
  action: GardenRequest | null;
}

/**
 * What should happen to a cluster now. It depends on the current state alone, so deciding twice is harmless, and it
 * has no I/O and no clock. Store the change before carrying out the action: the change holds the intent behind it.
 */
export function decide(
  cluster: Cluster,
  observed: ObservedShoot,
  policy: Policy,
  circumstances: ReconcileInput,
): Decision {
  const turn = new Turn(cluster, policy, circumstances);
  noteOutcome(turn);
  if (!isClosed(turn.cluster)) judge(turn, observed);
  if (turn.cluster.state === 'released') finishRelease(turn, observed);
  if (turn.cluster.state === 'deleted' && observed.kind === 'present' && reopenForLateCreate(turn, observed)) {
    follow(turn, observed.shoot, observed.fresh);
  }
  if (turn.action) return { ...turn.change(), action: turn.action };

  reportTroubles(turn);
  if (!isClosed(turn.cluster)) {
    watchForOverdue(turn);
    settleAttention(turn);
  }
  return { ...turn.change(turn.dueAt), action: null };
}

function judge(turn: Turn, observed: ObservedShoot): void {
  const recorded = turn.cluster.shoot;
  if (observed.kind === 'absent') return recorded ? recordGone(turn, observed.last) : judgeWithoutShoot(turn);
  if (observed.kind === 'unknown') {
    return recorded || turn.work.createAttempts > 0 || turn.circumstances.attempt
      ? lookAgain(turn)
      : judgeWithoutShoot(turn);
  }
  const { shoot, fresh } = observed;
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
  for (const step of Object.keys(turn.work.troubles)) turn.wanted.add(step as GardenRequest['step']);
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
