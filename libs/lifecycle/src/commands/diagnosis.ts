import { adminForceRefusal, bindsAdmin, type Check, type ForceCase, forceChecks } from '../deletion/force-checks.js';
import { isOfThisDeletion } from '../deletion/listed-errors.js';
import { type Advice, adviceOf } from '../model/attention.js';
import { type Cluster, isClosed, isUnfinished } from '../model/cluster.js';
import { startOf } from '../model/deletion.js';
import { HISTORY_FINALIZER } from '../model/marks.js';
import { errorsOf, finalizersOf, GARDENER_FINALIZER, isBeingDeleted, type Shoot } from '../model/shoot.js';
import { liftPause, pauseOver, RESUME } from '../pass/brakes.js';
import { finalizersWithout } from '../provisioning/ownership.js';
import { allowedAdvice } from './allowed-actions.js';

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
  blockers: Blocker[];
  force: { allowed: boolean; checks: (Check & { bindsAdmin: boolean })[] };
  /** The mildest first. */
  actions: Advice[];
}

function stageOf({ state, operation, deletion }: Cluster, shoot: Shoot | null): string {
  if (state === 'deleted') return 'The cluster is deleted.';
  if (state === 'released') return 'The cluster is no longer managed.';
  if (!shoot) return `The cluster is ${state}, and has no Shoot yet.`;
  if (state === 'retiring' || state === 'retained')
    return `The cluster is ${state}, and kept until ${deletion?.purgeAt}.`;
  if (deletion && !isBeingDeleted(shoot))
    return `Deletion was requested at ${deletion.requestedAt}, but no DELETE has gone through.`;
  const { type, state: phase, progress = 0, description } = shoot.status?.lastOperation ?? {};
  if (!phase) return `The cluster is ${state}, and Gardener has not started on it.`;
  const since = operation && !operation.finishedAt ? `, and has got no further since ${operation.progressedAt}` : '';
  return `The cluster is ${state}. Gardener's ${type || 'operation'} is ${phase} at ${progress}%${since}. Stage: ${description}`;
}

function blockersOf({ cluster, shoot, pauses }: ForceCase): Blocker[] {
  if (isClosed(cluster)) return [];
  const { deletion } = cluster;
  const blockers: Blocker[] = Object.values(cluster.work.failures).map(({ message }) => ({ type: 'refusal', message }));
  if (deletion && cluster.hold)
    blockers.push({ type: 'hold', message: 'A hold stops every step that has not been sent.' });
  const pause = deletion && pauseOver('force', pauses, deletion);
  if (pause) blockers.push({ type: 'pause', message: `Pause ${pause.id} (${pause.scope}) applies: ${pause.reason}` });
  if (!shoot) return blockers;
  const stage = shoot.status?.lastOperation?.description;
  if (stage && isUnfinished(cluster.operation))
    blockers.push({ type: 'stage', message: stage, since: cluster.operation.progressedAt });
  for (const error of errorsOf(shoot)) {
    const { description: message, taskID, codes = [] } = error;
    const since = deletion?.errorsSeen.find(({ task }) => task === (taskID ?? ''))?.since;
    blockers.push({ type: 'error', message, since, codes, ofThisDeletion: isOfThisDeletion(shoot, error) });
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
  const pause = has('pause') ? pauseOver('force', pauses, cluster.deletion) : undefined;
  const candidates: (Advice | false)[] = [
    { action: 'restore', detail: 'Call the deletion off and bring the cluster back as it was.' },
    troubled && { action: 'retry', detail: 'Once the cause is fixed, ask Gardener to try again. Nothing leaks.' },
    has('hold') && RESUME,
    pause !== undefined && liftPause(pause),
    !has('hold') &&
      cluster.deletion?.nextStep?.action === 'force' && {
        action: 'hold',
        detail: 'Stop the force that is coming, to gain time.',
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
  return allowedAdvice(
    { ...forceCase, cluster: { ...cluster, shoot } },
    candidates.filter((advice) => advice !== false),
  );
}

/** Why a cluster is where it is. `stuckInside` says whether something was seen stuck inside the cluster. */
export function diagnose(forceCase: ForceCase, stuckInside = false): Diagnosis {
  const { cluster, shoot } = forceCase;
  const checks = forceChecks(forceCase).map((check) => ({ ...check, bindsAdmin: bindsAdmin(check) }));
  const blockers = blockersOf(forceCase);
  const asleep = blockers.some(({ type }) => type === 'hibernation') && startOf(cluster.deletion);
  return {
    summary: [
      stageOf(cluster, shoot),
      asleep && 'It was hibernated, so it has no nodes.',
      cluster.attention && adviceOf(cluster.attention),
    ]
      .filter(Boolean)
      .join(' '),
    blockers,
    force: { allowed: !adminForceRefusal(forceCase), checks },
    actions: actionsOf(forceCase, blockers, stuckInside),
  };
}
