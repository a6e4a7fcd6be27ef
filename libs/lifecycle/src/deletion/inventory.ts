import type { Deletion } from '../model/cluster.js';
import { factsOf, hasWorkers } from '../model/observation.js';
import { forgetTrouble } from '../pass/failures.js';
import type { Turn } from '../pass/turn.js';
import type { Shoot } from '../model/shoot.js';

/**
 * Notes what the cluster has in the cloud, for a leak report. Gardener removes the API server before the
 * infrastructure, so by the time force is due it is usually too late to ask. A failure holds nothing up.
 */
export function takeStock(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  const { attempt } = turn.circumstances;
  if (attempt?.action.step === 'stock') {
    const failure = deletion.errorsSeen.length > 0 ? 'given_up' : 'failed';
    deletion.stockTaken = attempt.outcome.kind === 'done' ? 'yes' : failure;
    return forgetTrouble(turn, 'stock');
  }
  if (!hasWorkers(shoot) || factsOf(shoot).apiServerUrl === null) return;
  // A deletion wakes a hibernated control plane, so its first error is a chance to look, or to look again.
  const due =
    deletion.errorsSeen.length > 0
      ? deletion.stockTaken === 'no' || deletion.stockTaken === 'failed'
      : deletion.stockTaken === 'no' && !shoot.status?.hibernated;
  if (due) turn.ask('stock', { verb: 'takeStock' });
}
