import type { Cluster } from '../model/cluster.js';

/** Why the cluster's state rules a request out. It is no Error, since a list of clusters makes a dozen for each. */
export interface Obstacle {
  code: 'invalid_state' | 'deletion_protected' | 'not_restorable' | 'force_not_allowed' | 'too_late';
  message: string;
  /** The check of the force rule that failed. */
  check?: string;
}

/** A request has met an obstacle. Nothing has changed. */
export class Refusal extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.message);
  }
}

export function refuseIf(obstacle: Obstacle | null): void {
  if (obstacle) throw new Refusal(obstacle);
}

export function invalidState(cluster: Cluster, request: string, needs: string): Obstacle {
  const state = cluster.state.replace('force_deleting', 'being forced');
  return { code: 'invalid_state', message: `Cannot ${request} cluster ${cluster.name}: it is ${state}. ${needs}` };
}

/** A DELETE or a force that a worker has committed to has won the race against whatever would have prevented it. */
export function tooLate(cluster: Cluster, request: string): Obstacle | null {
  const step = cluster.work.intent?.step;
  if (step !== 'delete' && step !== 'force') return null;
  const message = `Cannot ${request} cluster ${cluster.name} now: its ${step} is on its way to the garden. Look at it again in a moment.`;
  return { code: 'too_late', message };
}
