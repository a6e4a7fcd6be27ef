import { boundPatch } from '../model/garden-request.js';
import { annotationOf, DELETION_CONFIRMATION, isTrueish } from '../model/shoot.js';
import { countDeletion } from '../pass/brakes.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { rememberAnnotations } from '../provisioning/undo.js';
import { missingGraceAnnotations, skipGraceAnnotations } from './grace.js';
import { afterInventory } from './inventory.js';

/** Ladder step 3: Gardener's confirmation and the grace period go on the Shoot, and then it is deleted. */
export function gracefulDelete(context: DeletionContext): Proposal[] {
  const write: Proposal = { ...nextWrite(context), fenced: true, announce: 'delete', brake: 'deletion' };
  return [...skipGraceAnnotations(context, 'confirm'), ...afterInventory(context, write)];
}

function nextWrite(context: DeletionContext): Proposal {
  const { shoot, deletion } = context;
  const annotations = missingGraceAnnotations(context);
  if (!isTrueish(annotationOf(shoot, DELETION_CONFIRMATION))) annotations[DELETION_CONFIRMATION] = 'true';
  if (Object.keys(annotations).length === 0) {
    const { uid, resourceVersion } = shoot.metadata;
    const gracePeriodSeconds = deletion.gracePeriodSeconds ?? undefined;
    return {
      request: { step: 'delete', verb: 'delete', uid, resourceVersion, gracePeriodSeconds },
      record: countDeletion,
    };
  }
  const record = (draft: Draft): void => {
    countDeletion(draft);
    rememberAnnotations(draft, shoot, Object.keys(annotations));
  };
  return { request: boundPatch('confirm', shoot, { annotations }), record };
}
