import type { OperationError, OperationType } from '../model/cluster.js';
import { hasComeUp, wantsHibernation } from '../model/observation.js';
import { hasGivenUp, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import { acceptAsStored } from '../spec/drift.js';
import { editOf, rolledBack } from '../spec/edit.js';
import { boundPatch } from '../model/garden-request.js';
import { justDid, takeRefusal } from '../pass/failures.js';
import type { Turn } from '../pass/turn.js';
import { undoDeletion } from './undo.js';

/** Writes what callers have asked of a running cluster, oldest kind of request first. */
export function sendChanges(turn: Turn, shoot: Shoot): void {
  undoDeletion(turn, shoot);
  // While a write may still land, a Shoot that already looks as it should may not stay so.
  if (turn.work.undo || turn.work.intent) return;
  sendEdit(turn, shoot);
  sendPower(turn, shoot);
  if (!turn.work.edit && turn.work.hibernate === null) sendRetry(turn, shoot);
}

export function hasUnsentChanges({ work }: Turn): boolean {
  return work.undo !== null || work.edit !== null || work.hibernate !== null || work.retryRequested;
}

function refuse(turn: Turn, types: OperationType[], what: string, error: OperationError): void {
  turn.note({ reason: 'garden_refused', message: `The garden refused ${what}: ${error.message}` });
  if (turn.operation && types.includes(turn.operation.type)) turn.finishOperation('failed', error);
}

function sendEdit(turn: Turn, shoot: Shoot): void {
  const { work, cluster } = turn;
  if (!work.edit) return;
  const { paths } = work.edit;
  const refusal = takeRefusal(turn, 'edit');
  if (refusal) {
    Object.assign(cluster, rolledBack(work.edit, shoot));
    work.edit = null;
    return refuse(turn, ['update'], 'the update, so it was rolled back', refusal);
  }
  const edit = editOf(cluster, shoot, paths);
  // The garden may store a value in another form, so a reply ends the edit even if it still differs.
  if (edit && !justDid(turn, 'edit')) {
    if (turn.may('edit')) turn.commit('edit', shoot, boundPatch(shoot, edit));
    return;
  }
  work.asStored = acceptAsStored(cluster, shoot, paths);
  work.edit = null;
  // Labels and annotations give Gardener nothing to do, so an earlier failure of its own is not theirs.
  const metadataOnly = paths.every(([root]) => root !== 'spec');
  if (metadataOnly && cluster.state === 'failed' && turn.operation?.type === 'update')
    turn.finishOperation('succeeded');
}

function sendPower(turn: Turn, shoot: Shoot): void {
  const { work } = turn;
  const enabled = work.hibernate;
  if (enabled === null) return;
  if (enabled === wantsHibernation(shoot)) {
    work.hibernate = null;
    return;
  }
  excuseHealthCheck(turn, shoot, 'power');
  const refusal = takeRefusal(turn, 'power');
  if (refusal) {
    Object.assign(work, { hibernate: null, retryRequested: false });
    return refuse(turn, ['hibernate', 'wake'], enabled ? 'to hibernate it' : 'to wake it', refusal);
  }
  if (turn.may('power')) turn.commit('power', shoot, boundPatch(shoot, { spec: { hibernation: { enabled } } }));
}

/** After each reconcile Gardener refuses to hibernate until its next health check, which can outlast our patience. */
export function excuseHealthCheck(turn: Turn, shoot: Shoot, step: 'power' | 'retire'): void {
  const trouble = turn.work.troubles[step];
  const possible = shoot.status?.constraints?.find(({ type }) => type === 'HibernationPossible');
  if (trouble?.kind === 'forbidden' && possible?.status === 'Progressing' && hasComeUp(shoot)) {
    turn.work.troubles = { ...turn.work.troubles, [step]: { ...trouble, since: turn.now, lasting: false } };
  }
}

/** A request that itself raised the generation has already made Gardener try again. */
export function sendRetry(turn: Turn, shoot: Shoot): void {
  if (!turn.work.retryRequested) return;
  if (hasGivenUp(shoot) && !justDid(turn, 'retry')) {
    turn.ask('retry', boundPatch(shoot, { annotations: { [OPERATION_ANNOTATION]: 'retry' } }));
    return;
  }
  turn.work.retryRequested = false;
}
