import type { Cluster } from '../model/cluster.js';

export type RefusalCode = 'invalid_state' | 'deletion_protected' | 'not_restorable' | 'force_not_allowed' | 'too_late';

/** A request that the cluster's state rules out. Nothing has changed. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    /** The check of the force rule that failed. */
    readonly check?: string,
  ) {
    // A list of clusters makes a dozen of these for each, and none is a fault that needs a stack.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function refuseIf(obstacle: Refusal | null): void {
  if (obstacle) throw obstacle;
}

export function invalidState(cluster: Cluster, request: string, needs: string): Refusal {
  const state = cluster.state.replace('force_deleting', 'being forced');
  return new Refusal('invalid_state', `Cannot ${request} cluster ${cluster.name}: it is ${state}. ${needs}`);
}

/** A DELETE or a force that a worker has committed to has won the race against whatever would have prevented it. */
export function tooLate(cluster: Cluster, request: string): Refusal | null {
  const step = cluster.work.intent?.step;
  if (step !== 'delete' && step !== 'force') return null;
  return new Refusal(
    'too_late',
    `Cannot ${request} cluster ${cluster.name} now: its ${step} is on its way to the garden. Look at it again in a moment.`,
  );
}
