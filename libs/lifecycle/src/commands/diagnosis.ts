import { bindsAdmin, type Check, type ForceCase, forceChecks } from '../deletion/force-checks.js';
import { isOfThisDeletion, repeatsEarlierError } from '../deletion/listed-errors.js';
import { type Advice, adviceOf } from '../model/attention.js';
import { type Cluster, isClosed, isUnfinished } from '../model/cluster.js';
import { type Deletion, startOf } from '../model/deletion.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import {
  errorsOf,
  finalizersOf,
  GARDENER_FINALIZER,
  isBeingDeleted,
  type LastError,
  type Shoot,
} from '../model/shoot.js';
import { toTime } from '../model/time.js';
import { liftPause, pausesOver, RESUME } from '../pass/brakes.js';
import { finalizersWithout } from '../provisioning/ownership.js';
import { adviceAmong, type Permission } from './allowed-actions.js';
import { escalationObstacle } from './escalations.js';

export interface Blocker {
  type: 'stage' | 'error' | 'finalizer' | 'hibernation' | 'refusal' | 'hold' | 'pause';
  message: string;
  since?: string;
  codes?: string[];
  ofThisDeletion?: boolean;
  finalizers?: string[];
}

export interface Diagnosis {
  summary: string;
  /** The summary without the advice and without Gardener's own words. */
  stage: string;
  blockers: Blocker[];
  force: { allowed: boolean; checks: (Check & { bindsAdmin: boolean })[] };
  /** The mildest first. */
  actions: Advice[];
}

function stageOf({ state, operation, deletion }: Cluster, shoot: Shoot | null): string {
  if (state === 'deleted') return 'The cluster is deleted.';
  if (state === 'released') return 'The cluster is no longer managed.';
  if (!shoot) return `The cluster is ${state}, and has no Shoot yet.`;
  if (state === 'retained') return `The cluster is retained, and kept until ${deletion?.purgeAt}.`;
  if (state === 'retiring')
    return `The cluster is retiring, and kept until ${deletion?.purgeAt}. It is not hibernated yet.`;
  if (deletion && !isBeingDeleted(shoot))
    return `Deletion was requested at ${deletion.requestedAt}, but the garden has not accepted it yet.`;
  const where = `The cluster is ${state.replace('force_deleting', 'being forced')}`;
  const { type, state: phase, progress = 0 } = shoot.status?.lastOperation ?? {};
  if (!phase) return `${where}, and Gardener has not started on it.`;
  const since = operation && !operation.finishedAt ? `, and has got no further since ${operation.progressedAt}` : '';
  return `${where}. Gardener's ${type || 'operation'} is ${phase} at ${progress}%${since}.`;
}

/** Undefined if the Shoot does not tell. Force needs proof, but a reader must not be told that a doubtful error is old. */
function isFromDeletion(shoot: Shoot, error: LastError, deletion: Deletion | null): boolean | undefined {
  const { deletionTimestamp } = shoot.metadata;
  if (!deletionTimestamp || shoot.status?.lastOperation?.type !== 'Delete' || repeatsEarlierError(error)) return false;
  // Gardener removes this task's entry when an attempt starts, so it is never left from an earlier one.
  if (error.taskID === 'initializeOperation' || isOfThisDeletion(shoot, error)) return true;
  if (deletion?.errorsSeen.some(({ task }) => task === (error.taskID ?? ''))) return true;
  return error.lastUpdateTime && toTime(error.lastUpdateTime) <= toTime(deletionTimestamp) ? false : undefined;
}

function blockersOf({ cluster, shoot, pauses }: ForceCase): Blocker[] {
  if (isClosed(cluster)) return [];
  const { deletion } = cluster;
  const blockers: Blocker[] = Object.values(cluster.work.failures).map(({ message }) => ({ type: 'refusal', message }));
  if (deletion && cluster.hold)
    blockers.push({ type: 'hold', message: 'A hold stops every step that has not been sent.' });
  for (const { scope, reason } of deletion ? pausesOver('force', pauses, deletion) : []) {
    blockers.push({
      type: 'pause',
      message: `A pause of ${scope === 'all' ? 'every write' : scope} applies: ${reason}`,
    });
  }
  if (!shoot) return blockers;
  const { description: stage, state } = shoot.status?.lastOperation ?? {};
  if (stage && state !== 'Succeeded' && isUnfinished(cluster.operation))
    blockers.push({ type: 'stage', message: stage, since: cluster.operation.progressedAt });
  for (const error of errorsOf(shoot)) {
    const { description: message, taskID, codes = [] } = error;
    const since = deletion?.errorsSeen.find(({ task }) => task === (taskID ?? ''))?.since;
    blockers.push({ type: 'error', message, since, codes, ofThisDeletion: isFromDeletion(shoot, error, deletion) });
  }
  if (deletion && shoot.status?.hibernated) {
    const message =
      'The cluster is hibernated. A deletion wakes its control plane but starts no nodes, so whatever needs a ' +
      'running pod to clean up stays stuck, and its API server may be down.';
    blockers.push({ type: 'hibernation', message });
  }
  for (const finalizer of isBeingDeleted(shoot) ? finalizersOf(shoot) : []) {
    if (finalizer === HISTORY_FINALIZER) continue;
    const owner = finalizer === GARDENER_FINALIZER ? 'Gardener has finished' : 'the controller that owns it lets go';
    blockers.push({
      type: 'finalizer',
      finalizers: [finalizer],
      message: `The finalizer ${finalizer} holds the Shoot until ${owner}.`,
    });
  }
  return blockers;
}

function actionsOf(forceCase: ForceCase, blockers: Blocker[], stuckInside: boolean): Advice[] {
  const { cluster, shoot, pauses } = forceCase;
  const has = (type: Blocker['type']): boolean => blockers.some((blocker) => blocker.type === type);
  const cleanupFails = blockers.some(({ codes }) => codes?.includes('ERR_CLEANUP_CLUSTER_RESOURCES'));
  const troubled = has('error') || has('refusal') || cluster.attention !== null;
  const candidates: (Advice | false)[] = [
    has('hold') && RESUME,
    ...(has('pause') ? pausesOver('force', pauses, cluster.deletion) : []).map(liftPause),
    troubled && { action: 'retry', detail: 'Once the cause is fixed, ask Gardener to try again. Nothing leaks.' },
    { action: 'restore', detail: 'Call the deletion off and bring the cluster back as it was.' },
    !has('hold') &&
      cluster.deletion?.nextStep?.action === 'force' && {
        action: 'hold',
        detail: 'Put the deletion on hold, which stops the planned force and gives you time.',
      },
    (stuckInside || cleanupFails || cluster.attention?.reason === 'no_listed_error') && {
      action: 'unblock',
      detail: "Run the policy's Cleaners inside the cluster.",
    },
    { action: 'purge', detail: 'End retention and delete the cluster now. It cannot be restored afterwards.' },
    ...(shoot ? finalizersWithout(shoot, HISTORY_FINALIZER) : []).map((finalizer): Advice => ({
      action: 'remove_finalizer',
      finalizer,
      detail: `Take ${finalizer} off the Shoot. Whatever its controller had left to do stays undone.`,
    })),
    { action: 'force', detail: 'Force the deletion. It cannot be undone, and leaves cloud resources behind.' },
  ];
  return candidates.filter((advice) => advice !== false);
}

/** Why a cluster is where it is. `stuckInside`: something was seen stuck in it. The advice keeps to `allowed`. */
export function diagnose(forceCase: ForceCase, stuckInside: boolean, allowed: Permission[]): Diagnosis {
  const { cluster, shoot } = forceCase;
  const { attention } = cluster;
  const checks = forceChecks(forceCase).map((check) => ({ ...check, bindsAdmin: bindsAdmin(check) }));
  const blockers = blockersOf(forceCase);
  const asleep = blockers.some(({ type }) => type === 'hibernation') && startOf(cluster.deletion);
  const advice = attention && adviceOf({ ...attention, actions: adviceAmong(allowed, attention.actions) });
  const stage = `${stageOf(cluster, shoot)}${asleep ? ' It was hibernated, so it has no nodes.' : ''}`;
  const report = blockers.find(({ type }) => type === 'stage')?.message;
  return {
    summary: [stage, report && `Stage: ${report}`, advice].filter(Boolean).join(' '),
    stage,
    blockers,
    force: { allowed: !escalationObstacle(forceCase, { action: 'force' }), checks },
    actions: adviceAmong(allowed, actionsOf(forceCase, blockers, stuckInside)),
  };
}
