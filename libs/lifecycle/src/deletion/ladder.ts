import type { Deletion } from '../model/cluster.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import { evidenceOf } from '../model/observation.js';
import { boundPatch, type Step } from '../model/garden-request.js';
import { finalizersWithout } from '../provisioning/ownership.js';
import type { Turn } from '../pass/turn.js';
import { finalizersOf, GARDENER_FINALIZER, isForced, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { recordDeletionStart } from './begin.js';
import { isBraked } from '../pass/brakes.js';
import { considerForce, recordForced, withdrawCommit } from './force.js';
import { graceAnnotations } from './grace.js';
import { trackErrors } from './listed-errors.js';
import { isStalled, nextStepOf, raiseDeletionConcerns, raiseForceFailure, standingOf } from './outlook.js';
import { considerRetry, trackRetry } from './retry.js';
import { takeStock } from './inventory.js';
import { considerUnblock } from './unblock.js';

/** Ladder steps 4 to 8, for a Shoot that the garden is deleting. `settled` is our write that has just been settled. */
export function climbLadder(
  turn: Turn,
  shoot: Shoot,
  { fresh, settled }: { fresh: boolean; settled: Step | null },
): void {
  const deletion = recordDeletionStart(turn, turn.policy, shoot, settled === 'delete');
  if (isForced(shoot)) recordForced(turn, shoot, deletion);
  const { lastOperation } = shoot.status ?? {};
  if (lastOperation?.type === 'Delete' && statusIsCurrent(shoot)) turn.reportProgress(lastOperation.progress ?? 0);
  deletion.errorsSeen = trackErrors(deletion.errorsSeen, shoot, turn.now);
  deletion.nextStep = null;
  trackRetry(turn, shoot, deletion, settled === 'retry');

  if (!finalizersOf(shoot).includes(GARDENER_FINALIZER)) return awaitOtherFinalizers(turn, shoot, deletion);
  if (deletion.forcedAt) {
    considerRetry(turn, shoot, deletion);
    return raiseForceFailure(turn, shoot);
  }

  const standing = standingOf(turn, shoot, deletion);
  takeStock(turn, shoot, deletion);
  propagateGrace(turn, shoot, deletion);
  considerUnblock(turn, deletion, standing.graceIsOver && (standing.stalled || standing.errorHasSettled));
  // An admin who asks for a retry has probably fixed something, so it goes before any force that is due.
  if (turn.work.retryRequested) considerRetry(turn, shoot, deletion);
  considerForce(turn, shoot, deletion, fresh);
  considerRetry(turn, shoot, deletion);
  deletion.nextStep = nextStepOf(turn, deletion, standing);
  raiseDeletionConcerns(turn, shoot, deletion, standing);
}

/** For a grace period that was shortened, or a DELETE that someone else sent. */
function propagateGrace(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  const annotations = graceAnnotations(shoot, deletion.gracePeriodSeconds);
  if (Object.keys(annotations).length > 0 && !deletion.hold) turn.ask('grace', boundPatch(shoot, { annotations }));
}

/** Gardener is done, or never started. The cluster is deleted only once the Shoot itself has gone. */
function awaitOtherFinalizers(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  withdrawCommit(turn, deletion);
  const others = finalizersWithout(shoot, HISTORY_FINALIZER);
  for (const finalizer of deletion.finalizersToRemove.filter((name) => !others.includes(name))) {
    turn.note({ reason: 'finalizer_removed', message: `The finalizer ${finalizer} is gone.`, evidence: { finalizer } });
  }
  deletion.finalizersToRemove = deletion.finalizersToRemove.filter((name) => others.includes(name));
  if (deletion.finalizersToRemove.length > 0 && !isBraked(turn, 'remedy')) {
    turn.ask(
      'removeFinalizer',
      boundPatch(shoot, { finalizers: finalizersWithout(shoot, ...deletion.finalizersToRemove) }),
    );
  }
  if (others.length === 0 || !isStalled(turn)) return;
  turn.concern(
    'foreign_finalizer',
    `Gardener is done, but the Shoot is held by ${others.join(', ')}. Force would not help. ` +
      'Mend the controller that owns it, or escalate with remove_finalizer.',
    evidenceOf(shoot),
  );
}
