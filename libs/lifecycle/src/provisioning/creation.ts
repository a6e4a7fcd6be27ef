import type { Cluster, OperationError } from '../model/cluster.js';
import type { JsonObject } from '../model/json.js';
import { CREATE_ATTEMPT_ANNOTATION, HISTORY_FINALIZER } from '../model/marks.js';
import { annotationOf, type Shoot } from '../model/shoot.js';
import { differencesFrom } from '../spec/drift.js';
import { SHOOT_TYPE } from '../model/garden-request.js';
import { justDid, takeRefusal } from '../pass/failures.js';
import { ownerLabels } from './ownership.js';
import type { Turn } from '../pass/turn.js';

export function manifestOf(cluster: Cluster, metadata: JsonObject = {}): JsonObject {
  const { name, namespace, labels, annotations, spec } = cluster;
  return { ...SHOOT_TYPE, metadata: { name, namespace, labels, annotations, ...metadata }, spec };
}

export function createShoot(turn: Turn): void {
  const { cluster, work } = turn;
  const refusal = takeRefusal(turn, 'create');
  if (refusal) return failCreation(turn, refusal);
  if (!turn.may('create')) return;
  const { installation, finalizer } = turn.circumstances;
  work.createAttempts += 1;
  turn.reportProgress(0);
  const manifest = manifestOf(cluster, {
    labels: { ...cluster.labels, ...ownerLabels(cluster.id, installation) },
    annotations: { ...cluster.annotations, [CREATE_ATTEMPT_ANNOTATION]: String(work.createAttempts) },
    ...(finalizer.strategy === 'merge-patch' && { finalizers: [HISTORY_FINALIZER] }),
  });
  turn.ask('create', { verb: 'create', manifest });
}

export function failCreation(turn: Turn, error: OperationError): void {
  turn.move('failed', { reason: error.code, message: error.message });
  turn.finishOperation('failed', error);
}

export function createAttemptOf(shoot: Shoot): number {
  return Number(annotationOf(shoot, CREATE_ATTEMPT_ANNOTATION));
}

/** Takes a Shoot that carries our label as this cluster's. */
export function bind(turn: Turn, shoot: Shoot): void {
  const { work } = turn;
  const attempt = createAttemptOf(shoot);
  if (Number.isInteger(attempt)) work.landedAttempts = [...work.landedAttempts, attempt];
  // Only our own reply proves that the Shoot was made from the spec as it is now, after any change to it.
  if (justDid(turn, 'create')) work.edit = null;
  work.asStored = differencesFrom(turn.cluster, shoot);
}
