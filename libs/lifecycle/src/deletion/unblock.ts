import { type Deletion, SHOOTKEEPER } from '../model/cluster.js';
import type { Turn } from '../pass/turn.js';
import { after } from '../model/time.js';
import { isBraked } from '../pass/brakes.js';

const CAUSES = {
  cleanup_failed: 'Cleanup inside the cluster has failed',
  grace_over: 'The grace period is over and the deletion has stalled',
};

/** Ladder step 6: runs the policy's Cleaners once for each of its two causes. */
export function considerUnblock(turn: Turn, deletion: Deletion, stalledPastGrace: boolean): void {
  const cleaners = turn.policy.unblock;
  const causes: (keyof typeof CAUSES)[] = [];
  if (deletion.errorsSeen.some(({ code }) => code === 'ERR_CLEANUP_CLUSTER_RESOURCES')) causes.push('cleanup_failed');
  if (stalledPastGrace) causes.push('grace_over');
  const [cause] = causes.filter((each) => !deletion.unblocked.includes(each));
  if (!cause || cleaners.length === 0 || isBraked(turn, 'remedy')) return;
  deletion.unblocked = [...new Set([...deletion.unblocked, ...causes])];

  turn.effect({ type: 'runCleaners', cleaners, actor: SHOOTKEEPER });
  turn.note({
    reason: 'unblock_started',
    message: `${CAUSES[cause]}, so these Cleaners run: ${cleaners.join(', ')}.`,
    evidence: { cause, cleaners },
  });
}

/** Force waits for the Cleaners and, if they changed anything, gives Gardener time to profit from it. */
export function isUnblocking(turn: Turn): boolean {
  const { running, changedAt } = turn.circumstances.unblocking;
  if (running || turn.hasEffect('runCleaners')) return true;
  return changedAt !== null && !turn.reached(after(changedAt, turn.policy.force.settleSeconds));
}
