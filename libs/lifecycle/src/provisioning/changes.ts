// Writes what callers have asked of a running cluster.
import type { OperationError, OperationType, Work } from '../model/cluster.js';
import { boundPatch } from '../model/garden-request.js';
import { hasComeUp, wantsHibernation } from '../model/observation.js';
import { hasGivenUp, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { justDid, refusalOf, setFailure } from '../pass/failures.js';
import type { Proposal, ShootContext } from '../pass/rule.js';
import { acceptAsStored, driftBeforeWrite, sideEffectsIn } from '../spec/drift.js';
import { editOf, rolledBack } from '../spec/edit.js';
import { noteOverruled } from './gardener-requests.js';

export function hasUnsentChanges(work: Work): boolean {
  return work.undo !== null || work.edit !== null || work.hibernate !== null || work.retryRequested;
}

/** While an undo is due, or a write may still land, a Shoot that already looks as it should may not stay so. */
export function isSettled({ undo, intent }: Work): boolean {
  return undo === null && intent === null;
}

function refuse(draft: Draft, types: OperationType[], what: string, error: OperationError): void {
  draft.note({ reason: 'garden_refused', message: `The garden refused ${what}: ${error.message}` });
  if (draft.operation && types.includes(draft.operation.type)) draft.finishOperation('failed', error);
}

export function edit(context: ShootContext): Proposal[] {
  const { cluster, shoot } = context;
  const unsent = cluster.work.edit;
  if (!unsent || !isSettled(cluster.work)) return [];
  const { paths } = unsent;
  const refusal = refusalOf(cluster.work, 'edit');
  const patch = editOf(cluster, shoot, paths);
  // The garden may store a value in another form, so a reply ends the edit even if it still differs.
  const isReply = justDid(context, 'edit');
  if (patch && !refusal && !isReply) {
    const record = (draft: Draft): void => draft.setWork({ drift: driftBeforeWrite(cluster, shoot, paths) });
    return [{ request: boundPatch('edit', shoot, patch), fenced: true, record }];
  }
  const asStored = acceptAsStored(cluster, shoot, isReply ? [...paths, ...sideEffectsIn(shoot, cluster)] : paths);
  const record = (draft: Draft): void => {
    draft.work.edit = null;
    if (refusal) {
      Object.assign(draft.cluster, rolledBack(unsent, shoot));
      return refuse(draft, ['update'], 'the update, so it was rolled back', refusal);
    }
    draft.work.asStored = asStored;
    if (isReply) noteOverruled(draft, paths);
    // Labels and annotations give Gardener nothing to do, so an earlier failure of its own is not theirs.
    const metadataOnly = paths.every(([root]) => root !== 'spec');
    if (metadataOnly && cluster.state === 'failed' && draft.operation?.type === 'update') {
      draft.finishOperation('succeeded');
    }
  };
  return [{ record }];
}

export function power({ cluster: { work }, shoot }: ShootContext): Proposal[] {
  const enabled = work.hibernate;
  if (enabled === null || !isSettled(work)) return [];
  if (enabled === wantsHibernation(shoot)) return [{ record: (draft) => draft.setWork({ hibernate: null }) }];
  const refusal = refusalOf(work, 'power');
  if (!refusal) return [{ request: boundPatch('power', shoot, { spec: { hibernation: { enabled } } }), fenced: true }];
  const record = (draft: Draft): void => {
    draft.setWork({ hibernate: null, retryRequested: false });
    refuse(draft, ['hibernate', 'wake'], enabled ? 'to hibernate it' : 'to wake it', refusal);
  };
  return [{ record }];
}

/** After each reconcile Gardener refuses to hibernate until its next health check, which can outlast our patience. */
export function awaitHealthCheck(draft: Draft, shoot: Shoot): void {
  const possible = shoot.status?.constraints?.find(({ type }) => type === 'HibernationPossible');
  if (possible?.status !== 'Progressing' || !hasComeUp(shoot)) return;
  for (const step of ['power', 'retire'] as const) {
    const failure = draft.work.failures[step];
    if (failure?.kind === 'forbidden') setFailure(draft, step, { ...failure, since: draft.now, lasting: false });
  }
}

/** A request that itself raised the generation has already made Gardener try again. */
export function retryRequest(shoot: Shoot): Proposal {
  if (!hasGivenUp(shoot)) return { record: (draft) => draft.setWork({ retryRequested: false }) };
  return { request: boundPatch('retry', shoot, { annotations: { [OPERATION_ANNOTATION]: 'retry' } }) };
}

export function retryFailed({ cluster: { work }, shoot }: ShootContext): Proposal[] {
  return work.retryRequested && isSettled(work) && !work.edit && work.hibernate === null ? [retryRequest(shoot)] : [];
}
