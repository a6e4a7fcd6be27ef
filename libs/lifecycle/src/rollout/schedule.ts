// When a rollout may start on another cluster, and how its own status moves.

export type RolloutStatus = 'running' | 'paused' | 'halted' | 'done' | 'cancelled';
export type RolloutOrder = 'pause' | 'resume' | 'cancel';

export interface Schedule {
  status: RolloutStatus;
  maxParallel: number;
  maxFailures: number;
  /** Since the start, or since it was last resumed from a halt. */
  failures: number;
}
export type RolloutState = Pick<Schedule, 'status' | 'failures'>;

export function hasEnded({ status }: Pick<Schedule, 'status'>): boolean {
  return status === 'done' || status === 'cancelled';
}

/** How many more clusters it may start on. */
export function roomIn({ status, maxParallel }: Schedule, running: number): number {
  return status === 'running' ? Math.max(0, maxParallel - running) : 0;
}

/** A failure during a pause halts it too, so that nobody resumes it unaware. */
export function afterFailure(schedule: Schedule): RolloutState {
  const failures = schedule.failures + 1;
  const halts = failures >= schedule.maxFailures && !hasEnded(schedule);
  return { status: halts ? 'halted' : schedule.status, failures };
}

/** Null if the rollout has ended, and so cannot follow the order. A repeat changes nothing. */
export function afterOrder(schedule: Schedule, order: RolloutOrder): RolloutState | null {
  const { status, failures } = schedule;
  if (hasEnded(schedule)) return order === 'cancel' && status === 'cancelled' ? { status, failures } : null;
  if (order === 'cancel') return { status: 'cancelled', failures };
  if (order === 'pause') return { status: status === 'halted' ? 'halted' : 'paused', failures };
  return { status: 'running', failures: status === 'halted' ? 0 : failures };
}

/** Clusters that have had the change are followed to their end, whatever the rollout's status. */
export function afterStep(
  { status }: Schedule,
  left: { waiting: boolean; running: boolean },
): { status: RolloutStatus; hasWork: boolean } {
  const isDone = !left.waiting && !left.running && (status === 'running' || status === 'paused');
  return { status: isDone ? 'done' : status, hasWork: left.running || (left.waiting && status === 'running') };
}
