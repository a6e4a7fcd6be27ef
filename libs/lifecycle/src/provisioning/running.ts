import { type Condition, FIX_AND_RETRY } from '../model/attention.js';
import { type Cluster, GARDEN, SHOOTKEEPER, type State } from '../model/cluster.js';
import { complaintOf, errorCodesOf, evidenceOf, hasComeUp, wantsHibernation } from '../model/observation.js';
import { hasFinallyFailed, hasGivenUp, hasSucceeded, type Shoot, statusIsCurrent } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { awaitsMaintenance } from './gardener-requests.js';

type RunningState = keyof typeof ARRIVALS;

const ARRIVALS = {
  provisioning: ['shoot_creating', 'Gardener is creating the cluster.'],
  ready: ['shoot_ready', 'Gardener reports success.'],
  updating: ['shoot_updating', 'Gardener is working on a change.'],
  hibernating: ['shoot_hibernating', 'Gardener is hibernating the cluster.'],
  hibernated: ['shoot_hibernated', 'The cluster is hibernated.'],
  waking: ['shoot_waking', 'Gardener is waking the cluster.'],
  failed: ['gardener_failed', 'Gardener has given up.'],
} satisfies Partial<Record<State, [reason: string, message: string]>>;

/** The state of a cluster that nobody has asked to delete. */
export function runningStateOf(shoot: Shoot, { state, work }: Pick<Cluster, 'state' | 'work'>): RunningState {
  const hibernated = shoot.status?.hibernated === true;
  const resting = hibernated ? 'hibernated' : 'ready';
  if (hasFinallyFailed(shoot)) return 'failed';
  if (hasSucceeded(shoot)) return resting;
  if (!hasComeUp(shoot)) return 'provisioning';
  if (wantsHibernation(shoot) !== hibernated) return hibernated ? 'waking' : 'hibernating';
  // Gardener's hourly reconcile runs on a generation that it has already finished.
  return state === resting && work.settledGeneration === shoot.metadata.generation ? resting : 'updating';
}

/** Sets a running cluster's state and operation from what Gardener reports. */
export function followGardener(draft: Draft, shoot: Shoot): void {
  const { cluster } = draft;
  if (awaitsMaintenance(cluster, shoot)) return draft.reportProgress(0);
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
  const error = { code: 'gardener_failed', message: complaintOf(shoot), codes: errorCodesOf(shoot) };
  if (state === 'failed') {
    // What gave Gardener nothing to do is done once it is written. The failure is that of an earlier request.
    const isWrittenOnly = ['update', 'restore'].includes(draft.operation?.type ?? '');
    if (isWrittenOnly && shoot.metadata.generation <= draft.work.generationBefore) draft.finishOperation('succeeded');
    else draft.finishOperation('failed', error);
  } else if (state === 'ready' || state === 'hibernated') {
    draft.work.settledGeneration = shoot.metadata.generation;
    finishAtRest(draft, state);
  } else {
    draft.reportProgress(statusIsCurrent(shoot) ? (shoot.status?.lastOperation?.progress ?? 0) : 0);
    if (draft.operation && hasGivenUp(shoot)) draft.operation.error = { ...error, code: 'gardener_retrying' };
  }
}

export function operationFailed({ state, shoot, operation }: Cluster): Condition[] {
  if (state !== 'failed') return [];
  const actions = [FIX_AND_RETRY, { action: 'delete', detail: 'If the cluster is not needed, delete it.' }];
  const reason = 'operation_failed';
  if (!shoot) return [{ reason, summary: `The cluster could not be created. ${operation?.error?.message}`, actions }];
  const summary = 'Gardener has failed on this cluster, and will not try again by itself.';
  return [{ reason, summary, report: complaintOf(shoot), actions, evidence: evidenceOf(shoot) }];
}

/** A schedule or kubectl may have reversed a hibernate or wake before Gardener finished it. */
function finishAtRest(draft: Draft, state: 'ready' | 'hibernated'): void {
  const reversed = draft.operation?.type === (state === 'ready' ? 'hibernate' : 'wake');
  draft.finishOperation(reversed ? 'superseded' : 'succeeded');
}
