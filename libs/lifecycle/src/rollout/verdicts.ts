// What a rollout makes of one cluster: before the change, at the change, and after it.
import { type Cluster, isClosed, isUnfinished, type Operation } from '../model/cluster.js';
import { isInRetention } from '../model/deletion.js';
import { wantsHibernation } from '../model/observation.js';
import type { Pause } from '../model/policy.js';
import { anyAbove, valueAt } from '../spec/paths.js';

export interface Verdict {
  status: 'waiting' | 'running' | 'succeeded' | 'failed' | 'skipped';
  reason: string | null;
  message: string | null;
}

const AT_REST = ['ready', 'hibernated', 'failed'];
const POWER = ['spec', 'hibernation', 'enabled'];
const RUNNING: Verdict = { status: 'running', reason: null, message: null };
const SUCCEEDED: Verdict = { status: 'succeeded', reason: null, message: null };

const skipped = (reason: string, message: string): Verdict => ({ status: 'skipped', reason, message });
const waiting = (reason: string, message: string): Verdict => ({ status: 'waiting', reason, message });

export const UNCHANGED = skipped('unchanged', 'The cluster has this change already.');
export const CANCELLED = skipped('cancelled', 'The rollout was cancelled before it reached this cluster.');

function departureOf(cluster: Cluster): Verdict | null {
  if (isClosed(cluster)) return skipped(cluster.state, `The cluster has been ${cluster.state}.`);
  if (isInRetention(cluster.deletion)) return skipped('retained', 'The cluster was deleted, and is in retention.');
  return cluster.deletion ? skipped('deleting', 'The cluster is being deleted.') : null;
}

export interface RolloutContext {
  toPlanRevision: boolean;
  pauses: Pause[];
  /** The rollout that is changing the cluster, if one is. */
  heldBy: string | null;
}

/** Why the cluster cannot have the change at this moment, or null if it can. A failed one can: the change may fix it. */
export function rolloutObstacle(cluster: Cluster, { toPlanRevision, pauses, heldBy }: RolloutContext): Verdict | null {
  const { state, operation, shoot, plan, work } = cluster;
  const departure = departureOf(cluster);
  if (departure) return departure;
  if (toPlanRevision && plan === null) return skipped('no_plan', 'The cluster has no plan.');
  if (state === 'failed' && !shoot) return skipped('not_created', 'The garden refused to create this cluster.');
  const pause = pauses.find(({ scope }) => scope === 'all');
  if (pause) return waiting('paused', `The pause ${pause.id} covers the cluster (${pause.reason}).`);
  if (heldBy) return waiting('other_rollout', `The rollout ${heldBy} is changing the cluster.`);
  if (isUnfinished(operation)) return waiting('busy', `The cluster's ${operation.type} operation has not ended.`);
  if (!AT_REST.includes(state)) return waiting('busy', `The cluster is ${state}.`);
  return work.edit ? waiting('busy', 'An earlier change has not reached the garden yet.') : null;
}

/** Why a change that the cluster would accept must not be stored. `target` is the revision that the rollout was started for. */
export function changeObstacle(after: Cluster, target?: Pick<Cluster, 'plan' | 'planRevision'>): Verdict | null {
  if (target && (after.plan !== target.plan || after.planRevision !== target.planRevision)) {
    return skipped('plan_changed', "The cluster's plan has changed since the rollout started. Start another rollout.");
  }
  if (after.expiresAt !== null && after.expiresAt <= after.updatedAt && !after.deletionProtection) {
    return skipped('would_delete', 'The cluster has expired, and without protection it would be deleted at once.');
  }
  const turnsOn = anyAbove(after.work.edit?.paths ?? [])(POWER) && valueAt({ spec: after.spec }, POWER) !== true;
  const wakes = turnsOn && after.shoot !== null && wantsHibernation(after.shoot);
  return wakes ? skipped('would_wake', 'The change would wake this hibernated cluster.') : null;
}

/** A change that gives the garden nothing to do starts no operation, and is done once it is stored. */
export function verdictAtStart(after: Cluster): Verdict {
  return isUnfinished(after.operation) ? RUNNING : SUCCEEDED;
}

export function verdictOfOperation({ status, error }: Pick<Operation, 'status' | 'error'>): Verdict {
  if (status === 'succeeded') return SUCCEEDED;
  if (status !== 'failed') return error ? { status: 'running', reason: error.code, message: error.message } : RUNNING;
  return { status, reason: error?.code ?? 'failed', message: error?.message ?? null };
}

/** A later request has replaced the rollout's operation, and carries the change along. Its end is what counts. */
export function verdictOfSuperseded(cluster: Cluster, refusal: string | null): Verdict {
  const { operation, state } = cluster;
  const departure = departureOf(cluster);
  if (departure) return departure;
  if (operation && (isUnfinished(operation) || operation.status === 'failed')) return verdictOfOperation(operation);
  if (refusal) return { status: 'failed', reason: 'garden_refused', message: refusal };
  if (state === 'failed') return { status: 'failed', reason: 'gardener_failed', message: 'Gardener has given up.' };
  return AT_REST.includes(state) ? SUCCEEDED : RUNNING;
}

/** A refusal for the cluster's state passes: the next look finds what that state is. */
export function verdictOfRefusal({ code, message }: { code: string; message: string }): Verdict {
  return code === 'invalid_state' ? waiting('busy', message) : { status: 'failed', reason: code, message };
}
