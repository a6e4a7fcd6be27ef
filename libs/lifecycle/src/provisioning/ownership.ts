import {
  APPLIED_FOR_LABEL,
  CLUSTER_ID_LABEL,
  HISTORY_FINALIZER,
  INSTALLATION_LABEL,
  labelledClusterId,
} from '../model/marks.js';
import { finalizersOf, GARDENER_FINALIZER, isBeingDeleted, type Shoot } from '../model/shoot.js';
import { boundPatch, SHOOT_TYPE } from '../model/garden-request.js';
import { justDid } from '../pass/failures.js';
import type { Turn } from '../pass/turn.js';

export function ownerLabels(clusterId: string, installation: string): Record<string, string> {
  return { [CLUSTER_ID_LABEL]: clusterId, [INSTALLATION_LABEL]: installation };
}

export function carriesOurLabel(turn: Turn, shoot: Shoot): boolean {
  return labelledClusterId(shoot.metadata.labels, turn.circumstances.installation) === turn.cluster.id;
}

/** Ours means the recorded uid or, while none is recorded, our label. */
export function isOurs(turn: Turn, shoot: Shoot): boolean {
  const recorded = turn.cluster.shoot;
  return recorded ? recorded.metadata.uid === shoot.metadata.uid : carriesOurLabel(turn, shoot);
}

export function finalizersWithout(shoot: Shoot, ...unwanted: string[]): string[] {
  return finalizersOf(shoot).filter((finalizer) => !unwanted.includes(finalizer));
}

/** Keeps our labels on the Shoot, and our finalizer for as long as there may be status left to record. */
export function keepMarks(turn: Turn, shoot: Shoot): void {
  const { installation, finalizer } = turn.circumstances;
  const deleting = isBeingDeleted(shoot);
  const gardenerIsDone = deleting && !finalizersOf(shoot).includes(GARDENER_FINALIZER);
  if (!gardenerIsDone && !carriesOurLabel(turn, shoot)) {
    turn.ask('mark', boundPatch(shoot, { labels: ownerLabels(turn.cluster.id, installation) }));
  }
  const wanted = finalizer.strategy !== 'off' && !gardenerIsDone;
  const present = finalizersOf(shoot).includes(HISTORY_FINALIZER);
  if (present && !wanted) removeFinalizer(turn, shoot);
  // Kubernetes takes no new finalizer once a deletion has begun.
  else if (wanted && !present && !deleting) addFinalizer(turn, shoot);
}

function addFinalizer(turn: Turn, shoot: Shoot): void {
  if (turn.circumstances.finalizer.strategy === 'apply') applyFinalizers(turn, shoot, [HISTORY_FINALIZER]);
  else turn.ask('finalizer', boundPatch(shoot, { finalizers: [...finalizersOf(shoot), HISTORY_FINALIZER] }));
}

function removeFinalizer(turn: Turn, shoot: Shoot): void {
  // Apply removes only what its own manager set, and says nothing when that is nothing.
  if (justDid(turn, 'finalizer')) turn.work.applyLeftFinalizer = true;
  if (turn.circumstances.finalizer.strategy === 'apply' && !turn.work.applyLeftFinalizer)
    applyFinalizers(turn, shoot, []);
  else turn.ask('finalizer', boundPatch(shoot, { finalizers: finalizersWithout(shoot, HISTORY_FINALIZER) }));
}

function applyFinalizers(turn: Turn, shoot: Shoot, finalizers: string[]): void {
  const { manager, force } = turn.circumstances.finalizer;
  // Without the uid, an apply that arrives after the Shoot has gone would create it.
  const { name, namespace, uid } = shoot.metadata;
  // An apply is bound to no version, so it can land after a release. The label then leads back to whoever must clean up.
  const labels = { [APPLIED_FOR_LABEL]: turn.cluster.id };
  const metadata = { name, namespace, uid, ...(finalizers.length > 0 && { finalizers, labels }) };
  turn.ask('finalizer', { verb: 'apply', manifest: { ...SHOOT_TYPE, metadata }, fieldManager: manager, force });
}
