import type { Cluster } from '@app/client';
import { causeOf, counted, formatSeconds } from '../ui/words.js';
import { isClosed } from './actions.js';

export type RungStatus = 'done' | 'current' | 'ahead' | 'skipped';

export interface Rung {
  name: 'requested' | 'retention' | 'delete' | 'grace' | 'retry' | 'unblock' | 'force' | 'attention' | 'gone';
  title: string;
  status: RungStatus;
  note?: string;
  /** When it happened, or when it ends. */
  at?: string | null;
}

type Deletion = NonNullable<Cluster['deletion']>;

export function graceIsOver({ deletion }: Cluster, now: number): boolean {
  return Date.parse(deletion?.graceEndsAt ?? '') <= now;
}

/** The one rung that a deletion stands on, or null once it has ended. */
function currentRung(cluster: Cluster, { startedAt, forcedAt }: Deletion, isOverdue: boolean): Rung['name'] | null {
  if (isClosed(cluster)) return null;
  if (cluster.state === 'retiring' || cluster.state === 'retained') return 'retention';
  if (!startedAt) return 'delete';
  if (forcedAt) return 'force';
  const needsPerson = cluster.attention && (isOverdue || cluster.attention.reason === 'foreign_finalizer');
  return needsPerson ? 'attention' : 'grace';
}

/** How far a deletion has climbed. It is empty without a deletion. */
export function ladderOf(cluster: Cluster, isOverdue: boolean): Rung[] {
  const { deletion, attention, state } = cluster;
  if (!deletion) return [];
  const { requestedAt, requestedBy, purgeAt, startedAt, gracePeriodSeconds, retries, unblocked, forcedAt } = deletion;
  const { approvals, approvalsNeeded } = deletion;
  const current = currentRung(cluster, deletion, isOverdue);
  const isPast = isClosed(cluster) || forcedAt !== null;
  const rung = (name: Rung['name'], title: string, done: unknown, rest: Partial<Rung> = {}): Rung => {
    const status = name === current ? 'current' : done ? 'done' : isPast ? 'skipped' : 'ahead';
    return { name, title, status, ...rest };
  };
  const ifNeeded = isPast ? 'Not used' : 'If needed';
  const grace = gracePeriodSeconds === null ? 'No deadline' : formatSeconds(gracePeriodSeconds);
  const beforeForce = approvalsNeeded > 1 ? `${approvals.length} of ${approvalsNeeded} approvals` : 'Only with cause';
  const isWaiting = current === 'grace' && !isOverdue;
  return [
    rung('requested', 'Requested', true, { note: `by ${requestedBy}`, at: requestedAt }),
    rung(
      'retention',
      'Retention',
      true,
      purgeAt ? { at: current === 'retention' ? purgeAt : null } : { status: 'skipped', note: 'None' },
    ),
    rung('delete', 'Graceful delete', startedAt, { at: startedAt }),
    rung('grace', 'Grace period', startedAt, {
      note: isOverdue && !isPast ? `${grace}, over` : grace,
      at: isWaiting ? deletion.graceEndsAt : null,
    }),
    rung('retry', 'Retry', retries > 0, { note: retries > 0 ? counted(retries, 'attempt') : ifNeeded }),
    rung('unblock', 'Unblock', unblocked.length > 0, { note: unblocked.length > 0 ? 'Cleaners were run' : ifNeeded }),
    ...(current === 'attention' && attention
      ? [rung('attention', 'Needs a person', false, { note: causeOf(attention.reason).title, at: attention.since })]
      : []),
    rung('force', 'Force', forcedAt, forcedAt ? { at: forcedAt } : { note: isPast ? ifNeeded : beforeForce }),
    rung(
      'gone',
      state === 'released' ? 'Released' : 'Deleted',
      true,
      isClosed(cluster) ? { at: cluster.closedAt } : { status: 'ahead' },
    ),
  ];
}
