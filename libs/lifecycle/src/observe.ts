import { beginRelease, isLateCreate, observeReleased, reopen } from './deletion/closed.js';
import { noteInventory, noteRecovery } from './deletion/inventory.js';
import { noteEvictions } from './deletion/make-room.js';
import { observeDeletion, observeGone } from './deletion/observe.js';
import { GARDEN, isClosed } from './model/cluster.js';
import { belongsToAnotherInstallation } from './model/marks.js';
import { evidenceOf, type ObservedShoot, summarize } from './model/observation.js';
import type { Policy } from './model/policy.js';
import { isLetGo, isBeingDeleted, isOlderVersion, type Shoot } from './model/shoot.js';
import type { Draft } from './pass/draft.js';
import { justDid, noteOutcome } from './pass/failures.js';
import { settleIntent } from './pass/fence.js';
import type { ReconcileInput } from './pass/rule.js';
import { awaitHealthCheck } from './provisioning/changes.js';
import { bind, failCreation } from './provisioning/creation.js';
import { noteWarnings } from './provisioning/gardener-requests.js';
import { isOurs } from './provisioning/ownership.js';

const UNKNOWN: ObservedShoot = { kind: 'unknown' };
const ABSENT: ObservedShoot = { kind: 'absent' };

/**
 * Records what the pass has seen: the outcome of its last request, and the Shoot under the cluster's name. Returns
 * what that proves about the cluster's own Shoot, which is what the rules judge.
 */
export function observe(draft: Draft, seen: ObservedShoot, policy: Policy, input: ReconcileInput): ObservedShoot {
  const { cluster } = draft;
  if (input.attempt) {
    noteRecovery(draft, input.attempt);
    noteOutcome(draft, input.attempt);
    noteInventory(draft, input.attempt);
    noteEvictions(draft, input.attempt);
    noteWarnings(draft, input.attempt);
  }
  let ours = isClosed(cluster) ? ABSENT : identify(draft, seen, policy, input);
  if (cluster.state === 'deleted' && seen.kind === 'present' && isLateCreate(cluster, seen.shoot, input.installation)) {
    if (seen.fresh) reopen(draft, seen.shoot, policy, input);
    ours = seen.fresh ? seen : UNKNOWN;
  }
  if (ours.kind === 'present') follow(draft, ours.shoot, policy, input);
  return cluster.state === 'released' ? observeReleased(draft, seen, input) : ours;
}

function identify(draft: Draft, seen: ObservedShoot, policy: Policy, input: ReconcileInput): ObservedShoot {
  const { cluster } = draft;
  const recorded = cluster.shoot;
  if (seen.kind === 'unknown') return recorded || cluster.work.createAttempts > 0 || input.attempt ? UNKNOWN : ABSENT;
  // The reply to our create is our Shoot, even if a webhook has taken the label off.
  if (seen.kind === 'present' && (isOurs(cluster, seen.shoot, input.installation) || justDid(input, 'create'))) {
    if (seen.fresh || !recorded) return seen;
    const isStale = isOlderVersion(seen.shoot.metadata.resourceVersion, recorded.metadata.resourceVersion);
    return isStale ? UNKNOWN : { ...seen, shoot: afterLastWrite(seen.shoot, recorded) };
  }
  // The cache may still show an earlier Shoot of this name.
  if (seen.kind === 'present' && !seen.fresh) return UNKNOWN;
  if (recorded) observeGone(draft, policy, recorded, seen.kind === 'absent' ? seen.last : undefined);
  else if (seen.kind === 'present' && cluster.state === 'pending') {
    const message = `Another Shoot is already named ${cluster.namespace}/${cluster.name}. Delete this cluster and choose another name.`;
    failCreation(draft, { code: 'name_taken', message, codes: [] });
  }
  return ABSENT;
}

/** The write that removes the last finalizer gets no new version, so the cache's copy from before it looks current. */
function afterLastWrite(cached: Shoot, recorded: Shoot): Shoot {
  if (!isLetGo(recorded) || cached.metadata.resourceVersion !== recorded.metadata.resourceVersion) return cached;
  return { ...cached, metadata: { ...cached.metadata, finalizers: [] } };
}

function follow(draft: Draft, shoot: Shoot, policy: Policy, input: ReconcileInput): void {
  const { cluster } = draft;
  const isTakenOver = belongsToAnotherInstallation(shoot, input.installation);
  if (!cluster.shoot) bind(draft, shoot, input);
  cluster.shoot = summarize(shoot);
  const settled = settleIntent(draft, shoot, input);
  awaitHealthCheck(draft, shoot);
  // A deletion that the other installation began is none of ours.
  if (isBeingDeleted(shoot) && (cluster.deletion || !isTakenOver)) observeDeletion(draft, shoot, policy, settled);
  if (isTakenOver) {
    const message = 'The Shoot carries the label of another shootkeeper installation, so this one releases it.';
    beginRelease(draft, { reason: 'taken_over', message, actor: GARDEN, evidence: evidenceOf(shoot) });
  }
}
