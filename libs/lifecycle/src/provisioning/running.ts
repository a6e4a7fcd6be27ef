import { type Cluster, GARDEN, SHOOTKEEPER, type State } from '../model/cluster.js';
import { complaintOf, errorCodesOf, evidenceOf, hasComeUp, wantsHibernation } from '../model/observation.js';
import { hasGivenUp, hasSucceeded, type Shoot, statusIsCurrent } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';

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

/** Sets a running cluster's state and operation from what Gardener reports. */
export function followGardener(draft: Draft, shoot: Shoot): void {
  const { cluster } = draft;
  const state = runningStateOf(shoot, cluster);
  if (state !== cluster.state) {
    const [reason, message] = ARRIVALS[state];
    draft.move(state, {
      reason,
      message: state === 'failed' ? `${message} ${complaintOf(shoot)}` : message,
      actor: draft.operation ? SHOOTKEEPER : GARDEN,
      evidence: evidenceOf(shoot),
    });
  }
  if (state === 'failed') {
    draft.finishOperation('failed', {
      code: 'gardener_failed',
      message: complaintOf(shoot),
      codes: errorCodesOf(shoot),
    });
  } else if (state === 'ready' || state === 'hibernated') {
    draft.work.settledGeneration = shoot.metadata.generation;
    finishAtRest(draft, state);
  } else {
    draft.reportProgress(statusIsCurrent(shoot) ? (shoot.status?.lastOperation?.progress ?? 0) : 0);
  }
}

/** A schedule or kubectl may have reversed a hibernate or wake before Gardener finished it. */
function finishAtRest(draft: Draft, state: 'ready' | 'hibernated'): void {
  const reversed = draft.operation?.type === (state === 'ready' ? 'hibernate' : 'wake');
  draft.finishOperation(reversed ? 'superseded' : 'succeeded');
}
