import { type Cluster, GARDEN, SHOOTKEEPER, type State } from '../model/cluster.js';
import { beginDeletion } from '../deletion/begin.js';
import { isBraked } from '../pass/brakes.js';
import { complaintOf, errorCodesOf, evidenceOf, hasComeUp, wantsHibernation } from '../model/observation.js';
import { hasGivenUp, hasSucceeded, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { describeDrift, driftOf, driftEvidence } from '../spec/drift.js';
import { hasUnsentChanges, sendChanges } from './changes.js';
import type { Turn } from '../pass/turn.js';

type RunningState = Extract<
  State,
  'provisioning' | 'ready' | 'updating' | 'hibernating' | 'hibernated' | 'waking' | 'failed'
>;

const ARRIVALS: Record<RunningState, [reason: string, message: string]> = {
  provisioning: ['shoot_creating', 'Gardener is creating the cluster.'],
  ready: ['shoot_ready', 'Gardener reports success.'],
  updating: ['shoot_updating', 'Gardener is working on a change.'],
  hibernating: ['shoot_hibernating', 'Gardener is hibernating the cluster.'],
  hibernated: ['shoot_hibernated', 'The cluster is hibernated.'],
  waking: ['shoot_waking', 'Gardener is waking the cluster.'],
  failed: ['gardener_failed', 'Gardener has given up.'],
};

/** The state of a cluster that nobody has asked to delete. */
export function runningStateOf(shoot: Shoot, { state, work }: Pick<Cluster, 'state' | 'work'>): RunningState {
  const hibernated = shoot.status?.hibernated === true;
  const resting = hibernated ? 'hibernated' : 'ready';
  if (hasGivenUp(shoot)) return 'failed';
  if (hasSucceeded(shoot)) return resting;
  if (!hasComeUp(shoot)) return 'provisioning';
  if (wantsHibernation(shoot) !== hibernated) return hibernated ? 'waking' : 'hibernating';
  // Gardener's hourly reconcile runs on a generation that it has already finished.
  return state === resting && work.settledGeneration === shoot.metadata.generation ? resting : 'updating';
}

export function keepRunning(turn: Turn, shoot: Shoot): void {
  sendChanges(turn, shoot);
  if (hasUnsentChanges(turn)) return;
  followGardener(turn, shoot);
  watchForDrift(turn, shoot);
}

function followGardener(turn: Turn, shoot: Shoot): void {
  const { cluster } = turn;
  const state = runningStateOf(shoot, cluster);
  if (state !== cluster.state) {
    const [reason, message] = ARRIVALS[state];
    turn.move(state, {
      reason,
      message: state === 'failed' ? `${message} ${complaintOf(shoot)}` : message,
      actor: turn.operation ? SHOOTKEEPER : GARDEN,
      evidence: evidenceOf(shoot),
    });
  }
  if (state === 'failed') {
    turn.finishOperation('failed', {
      code: 'gardener_failed',
      message: complaintOf(shoot),
      codes: errorCodesOf(shoot),
    });
  } else if (state === 'ready' || state === 'hibernated') {
    turn.work.settledGeneration = shoot.metadata.generation;
    finishAtRest(turn, state);
  } else {
    turn.reportProgress(statusIsCurrent(shoot) ? (shoot.status?.lastOperation?.progress ?? 0) : 0);
  }
}

/** A schedule or kubectl may have reversed a hibernate or wake before Gardener finished it. */
function finishAtRest(turn: Turn, state: 'ready' | 'hibernated'): void {
  const reversed = turn.operation?.type === (state === 'ready' ? 'hibernate' : 'wake');
  turn.finishOperation(reversed ? 'superseded' : 'succeeded');
}

function watchForDrift(turn: Turn, shoot: Shoot): void {
  const drift = driftOf(turn.cluster, shoot);
  turn.work.drift = drift;
  if (drift.length === 0) return;
  turn.concern(
    'drift',
    `The Shoot was changed from outside: ${describeDrift(drift)}. It is left as it is. ` +
      'PATCH the cluster with the value that should hold.',
    { drift: driftEvidence(drift) },
  );
}

export function expire(turn: Turn): void {
  const { expiresAt, deletionProtection, deletion } = turn.cluster;
  if (deletion || deletionProtection || expiresAt === null) return;
  if (!turn.reached(expiresAt) || isBraked(turn, 'deletion')) return;
  const entry = { reason: 'expired', message: `The cluster expired at ${expiresAt}.`, actor: SHOOTKEEPER };
  beginDeletion(turn, turn.policy, entry, { retain: true });
}
