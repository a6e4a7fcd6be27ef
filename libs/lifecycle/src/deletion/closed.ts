// What is left to do for a cluster that is deleted or released.
import { type Cluster, SHOOTKEEPER } from '../model/cluster.js';
import { startOf } from '../model/deletion.js';
import { belongsToAnotherInstallation, CLUSTER_ID_LABEL, lateApplierOf } from '../model/marks.js';
import { evidenceOf, type ObservedShoot, summarize } from '../model/observation.js';
import type { Policy } from '../model/policy.js';
import { isOlderVersion, type Shoot } from '../model/shoot.js';
import type { Draft, Entry } from '../pass/draft.js';
import { settleIntent } from '../pass/fence.js';
import type { Proposal, ReconcileInput, ShootContext } from '../pass/rule.js';
import { bind, createAttemptOf } from '../provisioning/creation.js';
import { carriesOurLabel, isOurs, removalOfMarks } from '../provisioning/ownership.js';
import { beginDeletion } from './begin.js';
import { withdrawCommit } from './force.js';

/**
 * A stalled worker's create can land after its cluster was deleted. A copy of the old manifest that someone applies
 * on purpose carries our label too, but with the number of an attempt that has already landed.
 */
export function isLateCreate(cluster: Cluster, shoot: Shoot, installation: string): boolean {
  if (!carriesOurLabel(cluster, shoot, installation) || shoot.metadata.uid === cluster.shoot?.metadata.uid)
    return false;
  const { createAttempts, landedAttempts } = cluster.work;
  const attempt = createAttemptOf(shoot);
  return !cluster.shoot || (attempt <= createAttempts && !landedAttempts.includes(attempt));
}

/** Reopens a deleted cluster to delete a Shoot that arrived late. */
export function reopen(draft: Draft, shoot: Shoot, policy: Policy, input: ReconcileInput): void {
  bind(draft, shoot, input);
  const message = 'A create that was thought lost reached the garden after the cluster was deleted.';
  const entry = { reason: 'late_create', message, actor: SHOOTKEEPER, evidence: evidenceOf(shoot) };
  // The deletion that this finishes was asked for, and let through, long ago.
  beginDeletion(draft, policy, entry, { retain: false }).counted = true;
}

/** Stops managing a cluster. A worker then puts back what a deletion had changed, and takes our marks off. */
export function beginRelease(draft: Draft, entry: Entry): void {
  withdrawCommit(draft);
  // Nobody here will see this deletion end, so what it may leave behind is reported now.
  if (startOf(draft.cluster.deletion)) draft.effect({ type: 'reportLeak', cause: 'released' });
  draft.work.releasing = true;
  draft.close('released', entry);
}

/** The Shoot that a released cluster has to tidy up, if any. */
export function observeReleased(draft: Draft, observed: ObservedShoot, input: ReconcileInput): ObservedShoot {
  const { work, cluster } = draft;
  // A Shoot that got our marks after the release is read again after a conflict too, so that the conflicts are counted.
  if (observed.kind === 'unknown' && (work.releasing || input.attempt)) return observed;
  if (observed.kind === 'present') {
    const { shoot, fresh } = observed;
    const ours = needsTidying(cluster, shoot, input.installation);
    const stale =
      cluster.shoot && isOlderVersion(shoot.metadata.resourceVersion, cluster.shoot.metadata.resourceVersion);
    if (work.releasing && !fresh && (stale || !ours)) return { kind: 'unknown' };
    if (ours) {
      // Recorded, so that a view from before our last write cannot pass for a Shoot with nothing to put back.
      if (work.undo) cluster.shoot = summarize(shoot);
      settleIntent(draft, shoot, input);
      return observed;
    }
  }
  draft.setWork({ releasing: false, intent: null, undo: null });
  return { kind: 'absent' };
}

function needsTidying(cluster: Cluster, shoot: Shoot, installation: string): boolean {
  if (!isOurs(cluster, shoot, installation)) return isLateCreate(cluster, shoot, installation);
  const { labels } = shoot.metadata;
  if (carriesOurLabel(cluster, shoot, installation)) return true;
  if (!cluster.work.releasing) return lateApplierOf(labels) === cluster.id;
  return !labels?.[CLUSTER_ID_LABEL] || belongsToAnotherInstallation(shoot, installation);
}

/** The marks on a Shoot that another installation has taken over are that installation's. */
export function removeMarks({ cluster: { work }, shoot, installation }: ShootContext): Proposal[] {
  if (work.intent || work.undo) return [];
  const request = belongsToAnotherInstallation(shoot, installation) ? null : removalOfMarks(shoot);
  if (request) return [{ request }];
  return work.releasing ? [{ record: (draft) => draft.setWork({ releasing: false }) }] : [];
}
