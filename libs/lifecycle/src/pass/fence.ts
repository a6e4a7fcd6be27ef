import { boundPatch, type Step } from '../model/garden-request.js';
import { FENCE_ANNOTATION } from '../model/marks.js';
import type { Shoot } from '../model/shoot.js';
import type { Draft } from './draft.js';
import { justDid } from './failures.js';
import type { Proposal, ReconcileInput, ShootContext } from './rule.js';

/** Ends an intent whose write cannot land any more, and returns its step. The Shoot shows whether it did land. */
export function settleIntent({ work }: Draft, shoot: Shoot, input: ReconcileInput): Step | null {
  const { intent } = work;
  if (!intent || (intent.resourceVersion === shoot.metadata.resourceVersion && !justDid(input, intent.step))) {
    return null;
  }
  work.intent = null;
  return intent.step;
}

/**
 * Stops a write whose fate is unknown: its worker crashed or froze, or the reply was lost. The write is bound to
 * one version of the Shoot, so it can no longer land once the Shoot has another. Changing the version ourselves is
 * what makes it safe to tell a caller that a restore or a hold has won.
 */
export function fence({ cluster: { work, deletion }, shoot }: ShootContext): Proposal[] {
  if (!work.intent) return [];
  const request = boundPatch('fence', shoot, { annotations: { [FENCE_ANNOTATION]: work.intent.resourceVersion } });
  // If the write itself failed just now, its backoff comes first, to spare a struggling garden.
  return [{ request, at: work.failures[work.intent.step]?.retryAt, brake: deletion?.force.request && 'none' }];
}
