import type { Exchange } from '../model/garden-request.js';
import { factsOf, hasWorkers } from '../model/observation.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';

/** How often the garden is asked for the way into the cluster. The DELETE waits that long. */
const MAX_TRIES = 5;

/**
 * Notes what the cluster has in the cloud, for a leak report. Gardener removes the API server before the
 * infrastructure, so by the time force is due it is usually too late to ask. A cluster that fails to answer holds nothing up.
 */
export function inventory({ shoot, deletion }: DeletionContext): Proposal[] {
  if (!hasWorkers(shoot) || factsOf(shoot).apiServerUrl === null) return [];
  // A deletion wakes a hibernated control plane, so its first error is a chance to look, or to look again.
  const due =
    deletion.errorsSeen.length > 0
      ? deletion.inventory === 'no' || deletion.inventory === 'failed'
      : deletion.inventory === 'no' && !shoot.status?.hibernated;
  return due ? [{ request: { step: 'inventory', verb: 'takeInventory' } }] : [];
}

/** Puts the inventory, if it is due, before a write. The write stays proposed, so that it keeps its backoff. */
export function afterInventory(context: DeletionContext, { announce, ...write }: Proposal): Proposal[] {
  const [first] = inventory(context);
  if (!first) return [{ ...write, announce }];
  return [
    { ...first, announce, brake: write.brake },
    { ...write, at: context.cluster.work.failures.inventory?.retryAt },
  ];
}

/** An outage of the garden can outlast the inventory's tries, so the inventory gets another turn when the garden is back. */
export function noteRecovery(draft: Draft, { action, outcome }: Exchange): void {
  const isBack = outcome.kind === 'done' && draft.work.failures[action.step]?.kind === 'unavailable';
  if (isBack && draft.cluster.deletion?.inventory === 'failed') draft.setDeletion({ inventory: 'no' });
}

export function noteInventory(draft: Draft, { action, outcome }: Exchange): void {
  if (action.step !== 'inventory') return;
  // Only a failure of the garden has a time to try again. The cluster itself has not been asked then.
  const tries = draft.work.failures.inventory?.attempts ?? 0;
  if ('retryAfterSeconds' in outcome && outcome.retryAfterSeconds !== undefined && tries < MAX_TRIES) return;
  const failure = draft.cluster.deletion?.errorsSeen.length ? 'given_up' : 'failed';
  draft.setDeletion({ inventory: outcome.kind === 'done' ? 'yes' : failure });
}
