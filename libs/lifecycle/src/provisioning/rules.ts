import { sameJson } from '../model/json.js';
import type { Proposal, Rule, ShootContext } from '../pass/rule.js';
import { describeDrift, driftEvidence, driftOf } from '../spec/drift.js';
import { edit, hasUnsentChanges, power, retryFailed } from './changes.js';
import { forgetGardenersKeys } from './gardener-requests.js';
import { undoDeletion } from './undo.js';

/** The rules for a Shoot that nobody has asked to delete, the oldest kind of request first. */
export const RUNNING_RULES: Rule<ShootContext>[] = [undoDeletion, edit, forgetGardenersKeys, power, retryFailed, drift];

function drift({ cluster, shoot }: ShootContext): Proposal[] {
  if (hasUnsentChanges(cluster.work)) return [];
  const found = driftOf(cluster, shoot);
  if (!sameJson(found, cluster.work.drift)) return [{ record: (draft) => draft.setWork({ drift: found }) }];
  if (found.length === 0) return [];
  const summary = `The Shoot was changed from outside: ${describeDrift(found)}. It is left as it is.`;
  const actions = [{ action: 'update', detail: 'Update the cluster with the value that you want to keep.' }];
  return [{ condition: { reason: 'drift', summary, actions, evidence: { drift: driftEvidence(found) } } }];
}
