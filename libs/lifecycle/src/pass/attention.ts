import { ATTENTION_REASONS, type StepFailure } from '../model/cluster.js';
import { after } from '../model/time.js';
import type { Step } from '../model/garden-request.js';
import { errorOf } from './failures.js';
import type { Turn } from './turn.js';

function troublesOf(turn: Turn): [Step, StepFailure][] {
  return Object.entries(turn.work.troubles) as [Step, StepFailure][];
}

/** Shows on the operation what keeps the garden from carrying it out, and forgets steps that nobody wants any more. */
export function reportTroubles(turn: Turn): void {
  const troubles = troublesOf(turn).filter(([step]) => turn.wanted.has(step));
  turn.work.troubles = Object.fromEntries(troubles);
  if (turn.operation) turn.operation.error = troubles[0] ? errorOf(troubles[0][1]) : null;
  // A refused hibernation has a reason of its own, and a deletion goes on without its annotations.
  const refused = troubles.find(([step, { lasting }]) => lasting && step !== 'retire' && step !== 'grace');
  if (!refused) return;
  const [step, { message }] = refused;
  turn.concern(
    'garden_refused',
    `The garden refuses the next step: ${message} It is tried again every few minutes, or at once on a retry.`,
    { step, message },
  );
}

export function watchForOverdue(turn: Turn): void {
  const { operation, cluster, policy } = turn;
  if (!operation || cluster.state === 'retiring' || cluster.state === 'retained') return;
  if (!turn.reached(after(operation.progressedAt, policy.overdueSeconds))) return;
  const cause = operation.error?.message ?? cluster.shoot?.status?.lastOperation?.description;
  turn.concern(
    'overdue',
    `The ${operation.type} has got no further than ${operation.progress}% since ${operation.progressedAt}. ` +
      `${cause ? `Last report: ${cause}` : 'Gardener has not started on it.'} See the diagnosis; it is still being watched.`,
  );
}

/** Without a Shoot to judge, whatever needed a person still does. */
export function keepAttention(turn: Turn): void {
  const { attention } = turn.cluster;
  if (attention && !turn.concerns.has(attention.reason)) turn.concern(attention.reason, attention.advice);
}

/** Raises the first concern that applies, or clears attention if none does. */
export function settleAttention(turn: Turn): void {
  const { cluster } = turn;
  const before = cluster.attention;
  for (const reason of ATTENTION_REASONS) {
    const concern = turn.concerns.get(reason);
    if (!concern) continue;
    const { advice, evidence } = concern;
    cluster.attention = { reason, advice, since: before?.reason === reason ? before.since : turn.now };
    if (before?.reason !== reason) {
      turn.note({ reason: 'attention_raised', message: advice, evidence: { attention: reason, ...evidence } });
    }
    return;
  }
  cluster.attention = null;
  if (before) {
    turn.note({
      reason: 'attention_cleared',
      message: 'Nobody is needed now.',
      evidence: { attention: before.reason },
    });
  }
}
