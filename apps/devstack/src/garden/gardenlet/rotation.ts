import { operationsOf, rotationStepsOf } from '../operations.js';
import { timestamp, workersOf, type Rotation, type Shoot } from '../shoot.js';

/** A merge patch of `status.credentials.rotation`. */
type Changes = Record<string, object>;

const ROLLOUT = 'rotate-rollout-workers=';

/** The operations that the gardenlet takes from the annotation when an attempt starts. */
export function isForGardenlet(operation: string): boolean {
  return /^(rotate|rollout)-/.test(operation);
}

/** The part of the status that records the rotations that this attempt starts. */
export function startedRotations(shoot: Shoot): object {
  const changes: Changes = {};
  const now = timestamp();
  for (const operation of operationsOf(shoot)) {
    for (const { credential, phase, completesByItself } of rotationStepsOf(operation, shoot)) {
      const pools = workersOf(shoot.spec).map(({ name }) => ({ name }));
      changes[credential] = {
        phase,
        [phase === 'Completing' ? 'lastCompletionTriggeredTime' : 'lastInitiationTime']: now,
        autoCompleteAfterPrepared: completesByItself,
        ...(phase === 'PreparingWithoutWorkersRollout' && { pendingWorkersRollouts: pools }),
      };
    }
    if (!operation.startsWith(ROLLOUT)) continue;
    const rolled = operation.slice(ROLLOUT.length).split(',');
    for (const [credential, { pendingWorkersRollouts: pending }] of rotationsOf(shoot)) {
      if (pending)
        changes[credential] = { pendingWorkersRollouts: pending.filter(({ name }) => !rolled.includes(name)) };
    }
  }
  return statusOf(changes);
}

/** The part of the status that moves each running rotation on, once a reconciliation has succeeded. */
export function advancedRotations(shoot: Shoot): object {
  const changes: Changes = {};
  for (const [credential, rotation] of rotationsOf(shoot)) {
    const change = advance(rotation, timestamp());
    if (change) changes[credential] = change;
  }
  return statusOf(changes);
}

function advance(rotation: Rotation, now: string): object | undefined {
  const { phase, lastInitiationTime = '', lastCompletionTime = '' } = rotation;
  if (!phase) return lastInitiationTime > lastCompletionTime ? { lastCompletionTime: now } : undefined;
  // Gardener needs a second reconciliation to complete a rotation by itself.
  if (phase === 'Completing' || (phase === 'Preparing' && rotation.autoCompleteAfterPrepared)) {
    const forgotten = { lastInitiationFinishedTime: null, lastCompletionTriggeredTime: null };
    return { phase: 'Completed', lastCompletionTime: now, autoCompleteAfterPrepared: null, ...forgotten };
  }
  if (phase === 'PreparingWithoutWorkersRollout') return { phase: 'WaitingForWorkersRollout' };
  const isRolledOut = phase === 'WaitingForWorkersRollout' && !rotation.pendingWorkersRollouts?.length;
  if (phase !== 'Preparing' && !isRolledOut) return undefined;
  return { phase: 'Prepared', lastInitiationFinishedTime: now, pendingWorkersRollouts: null };
}

function rotationsOf({ status }: Shoot): [string, Rotation][] {
  return Object.entries(status?.credentials?.rotation ?? {});
}

function statusOf(rotation: Changes): object {
  return Object.keys(rotation).length > 0 ? { credentials: { rotation } } : {};
}
