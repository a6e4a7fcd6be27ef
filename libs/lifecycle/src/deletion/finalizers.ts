import type { Condition } from '../model/attention.js';
import { boundPatch } from '../model/garden-request.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import { evidenceOf } from '../model/observation.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { finalizersWithout } from '../provisioning/ownership.js';
import { stallsAt } from './clocks.js';

/** Gardener is done, or never started. The cluster is deleted only once the Shoot itself has gone. */
export function otherFinalizers(context: DeletionContext): Proposal[] {
  const { shoot } = context;
  const { finalizersToRemove } = context.deletion;
  const others = finalizersWithout(shoot, HISTORY_FINALIZER);
  const gone = finalizersToRemove.find((name) => !others.includes(name));
  if (gone !== undefined) return [{ record: (draft) => noteRemoved(draft, gone, finalizersToRemove) }];
  if (others.length === 0) return [];
  const summary = `Gardener is done, but the Shoot is held by ${others.join(', ')}. Repair the controller that owns each finalizer.`;
  const actions = others.map((finalizer) => ({
    action: 'remove_finalizer',
    finalizer,
    detail: `If the controller cannot be repaired, remove ${finalizer} with remove_finalizer.`,
  }));
  const from = stallsAt(context);
  const condition: Condition = { reason: 'foreign_finalizer', from, summary, actions, evidence: evidenceOf(shoot) };
  if (finalizersToRemove.length === 0) return [{ condition }];
  const request = boundPatch('removeFinalizer', shoot, { finalizers: finalizersWithout(shoot, ...finalizersToRemove) });
  return [{ request, brake: 'remedy' }, { condition }];
}

function noteRemoved(draft: Draft, finalizer: string, requested: string[]): void {
  draft.note({ reason: 'finalizer_removed', message: `The finalizer ${finalizer} is gone.`, evidence: { finalizer } });
  draft.setDeletion({ finalizersToRemove: requested.filter((name) => name !== finalizer) });
}
