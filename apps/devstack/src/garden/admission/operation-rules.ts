import { isRotation, operationsOf, phaseOf, rotationStepsOf } from '../operations.js';
import { OPERATION, workersOf, type Shoot } from '../shoot.js';
import type { Problem } from './refusals.js';

const FIELD = `metadata.annotations[${OPERATION}]`;
const RUN_ALONE = ['maintain', 'force-in-place-update'];
const ROLLOUT = /^(rotate-)?rollout-workers=(.+)$/;
const NEEDS_AWAKE = /^rotate-(credentials|etcd|serviceaccount)|rollout-workers=/;

/** Gardener judges the annotation on every write for as long as it is there. `old` gives the status. */
export function* operationProblems(shoot: Shoot, old: Shoot | undefined): Generator<Problem> {
  const operations = operationsOf(shoot);
  for (const operation of operations) {
    const problem = problemOf(operation, { ...shoot, status: old?.status }, operations.length > 1);
    if (problem) yield [FIELD, problem];
  }
}

function problemOf(operation: string, shoot: Shoot, hasCompany: boolean): string | undefined {
  const { spec, status } = shoot;
  if (![...RUN_ALONE, 'reconcile', 'retry'].includes(operation) && !isRotation(operation) && !ROLLOUT.test(operation)) {
    return `Unsupported value: "${operation}"`;
  }
  if (hasCompany && RUN_ALONE.includes(operation))
    return `Forbidden: '${operation}' cannot run beside another operation`;
  if (NEEDS_AWAKE.test(operation) && (spec.hibernation?.enabled || status?.hibernated)) {
    return `Forbidden: operation '${operation}' is not permitted when the Shoot is hibernated or is waking up`;
  }
  return rolloutProblem(operation, shoot) ?? rotationProblem(operation, shoot);
}

function rolloutProblem(operation: string, shoot: Shoot): string | undefined {
  const [, isForRotation, pools] = ROLLOUT.exec(operation) ?? [];
  const known = [...workersOf(shoot.spec).map(({ name }) => name), ...(isForRotation ? [] : ['*'])];
  const unknown = pools?.split(',').find((pool) => !known.includes(pool));
  if (unknown !== undefined) return `Invalid value: "${unknown}": the Shoot has no such worker pool`;
  const phases = [phaseOf(shoot, 'certificateAuthorities'), phaseOf(shoot, 'serviceAccountKey')];
  if (isForRotation && !phases.includes('WaitingForWorkersRollout')) return 'Forbidden: no rotation waits for workers';
  return undefined;
}

function rotationProblem(operation: string, shoot: Shoot): string | undefined {
  const { type, state } = shoot.status?.lastOperation ?? {};
  const wasCreated = type === 'Reconcile' || (type !== 'Delete' && state === 'Succeeded');
  for (const { credential, phase, needs } of rotationStepsOf(operation, shoot)) {
    if (needs === 'an older Kubernetes') return `Forbidden: '${operation}' is not available from Kubernetes 1.34 on`;
    if (!phase) continue;
    if (needs === 'Completed' && !wasCreated) return 'Forbidden: cannot start a rotation before the Shoot is created';
    if ((phaseOf(shoot, credential) ?? 'Completed') !== needs) {
      return `Forbidden: '${operation}' needs .status.credentials.rotation.${credential}.phase to be '${needs}'`;
    }
  }
  return undefined;
}

/**
 * Says whether the annotation raises the generation, and takes out of it what the API server consumes: `retry` from a
 * failed Shoot, `reconcile` from any other. A rotation stays for the gardenlet, and one that does not fit for later.
 */
export function consumeOperations(shoot: Shoot, old: Shoot): boolean {
  const state = old.status?.lastOperation?.state;
  const operations = operationsOf(shoot);
  if (!state || operations.length === 0 || (state === 'Failed' && operations.length > 1)) return false;
  const fitting = state === 'Failed' ? 'retry' : 'reconcile';
  const isPointless = (operation: string): boolean =>
    state !== 'Failed' && operation === 'rotate-ssh-keypair' && rotationStepsOf(operation, shoot).length === 0;
  const left = operations.filter((operation) => operation !== fitting && !isPointless(operation));
  const { annotations = {} } = shoot.metadata;
  if (left.length > 0) annotations[OPERATION] = left.join(';');
  else delete annotations[OPERATION];
  const startsFlow = (operation: string): boolean => isRotation(operation) || ROLLOUT.test(operation);
  return operations.includes(fitting) || (state !== 'Failed' && left.some(startsFlow));
}
