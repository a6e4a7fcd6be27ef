import { FENCE_ANNOTATION } from '../model/marks.js';
import type { Shoot } from '../model/shoot.js';
import { boundPatch, type Step } from '../model/garden-request.js';
import { justDid } from './failures.js';
import type { Turn } from './turn.js';

/**
 * Settles a write whose fate is unknown: its worker crashed or froze, or the reply was lost. The write is bound to
 * one version of the Shoot, so it can no longer land once the Shoot has another. Changing the version ourselves is
 * what makes it safe to tell a caller that a restore or a hold has won.
 *
 * Returns the step that has just been settled; the Shoot shows whether it landed.
 */
export function settleIntent(turn: Turn, shoot: Shoot): Step | null {
  const { intent } = turn.work;
  if (!intent) return null;
  if (intent.resourceVersion !== shoot.metadata.resourceVersion || justDid(turn, intent.step)) {
    turn.work.intent = null;
    return intent.step;
  }
  // The write itself failed just now, so wait out its backoff rather than hammer a struggling garden.
  turn.wanted.add(intent.step);
  const trouble = turn.work.troubles[intent.step];
  if (trouble && !turn.reached(trouble.retryAt)) return null;
  if (turn.may('fence', { despitePause: Boolean(turn.cluster.deletion?.forceRequest) })) {
    turn.action = {
      step: 'fence',
      ...boundPatch(shoot, { annotations: { [FENCE_ANNOTATION]: intent.resourceVersion } }),
    };
  }
  return null;
}
