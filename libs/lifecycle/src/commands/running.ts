import { type Cluster, isClosed, type OperationType, type State } from '../model/cluster.js';
import { type Change, Draft, type Moment } from '../pass/draft.js';
import { hasComeUp, wantsHibernation } from '../model/observation.js';
import { invalidState, type Obstacle, refuseIf } from './refusal.js';

export function powerObstacle(cluster: Cluster, type: 'hibernate' | 'wake'): Obstacle | null {
  if (!cluster.deletion && !isClosed(cluster) && hasComeUp(cluster.shoot)) return null;
  return invalidState(cluster, type, 'It must have come up, and not be on its way to deletion.');
}

export function retryObstacle(cluster: Cluster): Obstacle | null {
  if (cluster.state === 'failed') return null;
  const instead =
    cluster.deletion && !isClosed(cluster) ? ' To retry a deletion, an operator escalates with retry.' : '';
  return invalidState(cluster, 'retry', `Only a failed cluster can be retried.${instead}`);
}

export function isHeadingFor({ shoot, state, work }: Cluster, type: 'hibernate' | 'wake'): boolean {
  const wanted = work.hibernate ?? (shoot && wantsHibernation(shoot));
  return state !== 'failed' && !work.undo && wanted === (type === 'hibernate');
}

/** Asking for the power state that a cluster has, or is heading for, changes nothing. */
export function requestPower(cluster: Cluster, type: 'hibernate' | 'wake', actor: string, moment: Moment): Change {
  const { state } = cluster;
  refuseIf(powerObstacle(cluster, type));
  const draft = new Draft(cluster, moment);
  const hibernate = type === 'hibernate';
  if (isHeadingFor(cluster, type)) return draft.change();
  draft.setWork({ hibernate, retryRequested: state === 'failed' });
  draft.startOperation(type, actor);
  draft.move(hibernate ? 'hibernating' : 'waking', {
    reason: `${type}_requested`,
    message: `${hibernate ? 'Hibernation' : 'Waking'} was requested.`,
    actor,
  });
  return draft.change();
}

export function requestRetry(cluster: Cluster, actor: string, moment: Moment): Change {
  refuseIf(retryObstacle(cluster));
  const draft = new Draft(cluster, moment);
  const [type, state] = failedOperationOf(cluster);
  draft.work.retryRequested = cluster.shoot !== null;
  draft.startOperation(type, actor);
  draft.move(state, { reason: 'retry_requested', message: 'A retry was requested.', actor });
  return draft.change();
}

/** The operation that a retry takes up again, and the cluster's state while it runs. */
function failedOperationOf({ shoot }: Cluster): [OperationType, State] {
  if (!shoot) return ['provision', 'pending'];
  if (!hasComeUp(shoot)) return ['provision', 'provisioning'];
  if (wantsHibernation(shoot) === Boolean(shoot.status?.hibernated)) return ['update', 'updating'];
  return wantsHibernation(shoot) ? ['hibernate', 'hibernating'] : ['wake', 'waking'];
}
