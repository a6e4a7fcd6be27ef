import type { Cluster } from '../model/cluster.js';
import { boundPatch, type GardenRequest, type PatchRequest, SHOOT_TYPE } from '../model/garden-request.js';
import {
  APPLIED_FOR_LABEL,
  CLUSTER_ID_LABEL,
  HISTORY_FINALIZER,
  INSTALLATION_LABEL,
  labelledClusterId,
  OUR_PREFIX,
} from '../model/marks.js';
import { finalizersOf, isBeingDeleted, isGardenerDone, type Shoot } from '../model/shoot.js';
import { justDid } from '../pass/failures.js';
import type { Proposal, ShootContext } from '../pass/rule.js';

export function ownerLabels(clusterId: string, installation: string): Record<string, string> {
  return { [CLUSTER_ID_LABEL]: clusterId, [INSTALLATION_LABEL]: installation };
}

export function carriesOurLabel(cluster: Cluster, shoot: Shoot, installation: string): boolean {
  return labelledClusterId(shoot.metadata.labels, installation) === cluster.id;
}

/** Ours means the recorded uid or, while none is recorded, our label. */
export function isOurs(cluster: Cluster, shoot: Shoot, installation: string): boolean {
  if (cluster.shoot) return cluster.shoot.metadata.uid === shoot.metadata.uid;
  return carriesOurLabel(cluster, shoot, installation);
}

export function finalizersWithout(shoot: Shoot, ...unwanted: string[]): string[] {
  return finalizersOf(shoot).filter((finalizer) => !unwanted.includes(finalizer));
}

export function keepLabels({ cluster, shoot, installation }: ShootContext): Proposal[] {
  if (isGardenerDone(shoot) || carriesOurLabel(cluster, shoot, installation)) return [];
  return [{ request: boundPatch('mark', shoot, { labels: ownerLabels(cluster.id, installation) }) }];
}

/** Keeps our finalizer on the Shoot for as long as there may be status left to record. */
export function keepFinalizer(context: ShootContext): Proposal[] {
  const { cluster, shoot, finalizer } = context;
  const wanted = finalizer.strategy !== 'off' && !isGardenerDone(shoot);
  // Kubernetes takes no new finalizer once a deletion has begun.
  if (wanted === finalizersOf(shoot).includes(HISTORY_FINALIZER) || (wanted && isBeingDeleted(shoot))) return [];
  if (finalizer.strategy !== 'apply' || (!wanted && cluster.work.applyLeftFinalizer)) {
    const finalizers = wanted
      ? [...finalizersOf(shoot), HISTORY_FINALIZER]
      : finalizersWithout(shoot, HISTORY_FINALIZER);
    return [{ request: boundPatch('finalizer', shoot, { finalizers }) }];
  }
  // Apply removes only what its own manager set, and says nothing when that is nothing.
  if (!wanted && justDid(context, 'finalizer'))
    return [{ record: (draft) => draft.setWork({ applyLeftFinalizer: true }) }];
  return [{ request: applyFinalizer(context, wanted) }];
}

function applyFinalizer({ cluster, shoot, finalizer }: ShootContext, wanted: boolean): GardenRequest {
  // Without the uid, an apply that arrives after the Shoot has gone would create it.
  const { name, namespace, uid } = shoot.metadata;
  // An apply is bound to no version, so it can land after a release. The label then leads back to whoever must clean up.
  const marks = { finalizers: [HISTORY_FINALIZER], labels: { [APPLIED_FOR_LABEL]: cluster.id } };
  const manifest = { ...SHOOT_TYPE, metadata: { name, namespace, uid, ...(wanted && marks) } };
  return { step: 'finalizer', verb: 'apply', manifest, fieldManager: finalizer.manager, force: finalizer.force };
}

/** Takes off our finalizer, labels and annotations, and nothing else. Null if none is there. Check whose it is first. */
export function removalOfMarks(shoot: Shoot): (PatchRequest & GardenRequest) | null {
  const labels = removalOfOurs(shoot.metadata.labels);
  const annotations = removalOfOurs(shoot.metadata.annotations);
  const marked = Object.keys({ ...labels, ...annotations }).length > 0;
  if (!marked && !finalizersOf(shoot).includes(HISTORY_FINALIZER)) return null;
  return boundPatch('release', shoot, { labels, annotations, finalizers: finalizersWithout(shoot, HISTORY_FINALIZER) });
}

function removalOfOurs(entries: Record<string, string> = {}): Record<string, null> {
  const ours = Object.keys(entries).filter((key) => key.startsWith(OUR_PREFIX));
  return Object.fromEntries(ours.map((key) => [key, null]));
}
