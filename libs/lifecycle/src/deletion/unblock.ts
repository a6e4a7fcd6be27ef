import { SHOOTKEEPER } from '../model/cluster.js';
import { earliest, latest } from '../model/time.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { graceEndOf, listedErrorsOf, settlesAt, stallsAt } from './clocks.js';

const CAUSES = {
  cleanup_failed: 'Cleanup inside the cluster has failed',
  grace_over: 'The grace period is over and the deletion has stalled',
};

/** Ladder step 6: runs the policy's Cleaners once for each of its two causes. */
export function unblock(context: DeletionContext): Proposal[] {
  const { deletion, policy, now } = context;
  const cleaners = policy.unblock;
  const graceEnd = graceEndOf(deletion);
  const [error] = listedErrorsOf(context);
  const times = {
    cleanup_failed: deletion.errorsSeen.some(({ code }) => code === 'ERR_CLEANUP_CLUSTER_RESOURCES') ? now : null,
    grace_over: graceEnd && latest(graceEnd, earliest(stallsAt(context), error && settlesAt(error, policy))),
  };
  const causes = (['cleanup_failed', 'grace_over'] as const).filter((cause) => !deletion.unblocked.includes(cause));
  const due = causes.filter((cause) => times[cause] !== null && times[cause] <= now);
  return causes.flatMap((cause) => {
    const at = times[cause];
    const record = (draft: Draft): void => {
      draft.setDeletion({ unblocked: [...deletion.unblocked, ...due] });
      draft.effect({ type: 'runCleaners', cleaners, actor: SHOOTKEEPER });
      const message = `${CAUSES[cause]}, so these Cleaners run: ${cleaners.join(', ')}.`;
      draft.note({ reason: 'unblock_started', message, evidence: { cause, cleaners } });
    };
    return at && cleaners.length > 0 ? [{ announce: 'unblock', at, brake: 'remedy', record }] : [];
  });
}
