import type { Deletion } from '../model/cluster.js';
import { boundPatch } from '../model/garden-request.js';
import type { Turn } from '../pass/turn.js';
import { rememberAnnotations } from '../provisioning/undo.js';
import { annotationOf, DELETION_CONFIRMATION, isTrueish, type Shoot } from '../model/shoot.js';
import { countDeletion, isBraked } from '../pass/brakes.js';
import { graceAnnotations } from './grace.js';
import { takeStock } from './inventory.js';

/** Ladder step 3: Gardener's confirmation and the grace period go on the Shoot, and then it is deleted. */
export function deleteGracefully(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  const { troubles } = turn.work;
  deletion.nextStep = { action: 'delete', at: (troubles.confirm ?? troubles.delete)?.retryAt ?? null };
  turn.work.retryRequested = false;
  if (isBraked(turn, 'deletion')) return;
  turn.reportProgress(0);
  takeStock(turn, shoot, deletion);

  const annotations = graceAnnotations(shoot, deletion.gracePeriodSeconds);
  if (!isTrueish(annotationOf(shoot, DELETION_CONFIRMATION))) annotations[DELETION_CONFIRMATION] = 'true';
  const step = Object.keys(annotations).length > 0 ? 'confirm' : 'delete';
  if (!turn.may(step)) return;
  countDeletion(turn, deletion);
  if (step === 'confirm') {
    rememberAnnotations(turn, shoot, Object.keys(annotations));
    turn.commit(step, shoot, boundPatch(shoot, { annotations }));
  } else {
    const { uid, resourceVersion } = shoot.metadata;
    const gracePeriodSeconds = deletion.gracePeriodSeconds ?? undefined;
    turn.commit(step, shoot, { verb: 'delete', uid, resourceVersion, gracePeriodSeconds });
  }
}
