import type { Cluster, OperationError } from '../model/cluster.js';
import { SHOOT_TYPE } from '../model/garden-request.js';
import type { JsonObject } from '../model/json.js';
import { CREATE_ATTEMPT_ANNOTATION, HISTORY_FINALIZER } from '../model/marks.js';
import { annotationOf, type Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { justDid, refusalOf } from '../pass/failures.js';
import type { Proposal, ReconcileContext, ReconcileInput } from '../pass/rule.js';
import { differencesFrom } from '../spec/drift.js';
import { ownerLabels } from './ownership.js';

export function manifestOf(cluster: Cluster, metadata: JsonObject = {}): JsonObject {
  const { name, namespace, labels, annotations, spec } = cluster;
  return { ...SHOOT_TYPE, metadata: { name, namespace, labels, annotations, ...metadata }, spec };
}

export function create({ cluster, shoot, installation, finalizer }: ReconcileContext): Proposal[] {
  if (shoot || cluster.state !== 'pending') return [];
  const refusal = refusalOf(cluster.work, 'create');
  if (refusal) return [{ record: (draft) => failCreation(draft, refusal) }];
  const createAttempts = cluster.work.createAttempts + 1;
  const manifest = manifestOf(cluster, {
    labels: { ...cluster.labels, ...ownerLabels(cluster.id, installation) },
    annotations: { ...cluster.annotations, [CREATE_ATTEMPT_ANNOTATION]: String(createAttempts) },
    ...(finalizer.strategy === 'merge-patch' && { finalizers: [HISTORY_FINALIZER] }),
  });
  const record = (draft: Draft): void => {
    draft.setWork({ createAttempts });
    draft.reportProgress(0);
  };
  return [{ request: { step: 'create', verb: 'create', manifest }, record }];
}

export function failCreation(draft: Draft, error: OperationError): void {
  draft.move('failed', { reason: error.code, message: error.message });
  draft.finishOperation('failed', error);
}

export function createAttemptOf(shoot: Shoot): number {
  return Number(annotationOf(shoot, CREATE_ATTEMPT_ANNOTATION));
}

/** Takes a Shoot that we have made as this cluster's. */
export function bind({ work, cluster }: Draft, shoot: Shoot, input: ReconcileInput): void {
  const attempt = createAttemptOf(shoot);
  if (Number.isInteger(attempt)) work.landedAttempts = [...work.landedAttempts, attempt];
  // Only our own reply proves that the Shoot was made from the spec as it is now, after any change to it.
  if (justDid(input, 'create')) work.edit = null;
  work.asStored = differencesFrom(cluster, shoot);
}
