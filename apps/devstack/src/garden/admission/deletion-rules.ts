import { needsSecondSubject, type Project } from '../project.js';
import {
  CONFIRMATION,
  CONFIRMED_BY,
  ERROR_CODES,
  FINALIZER,
  FORCE,
  hasFinalizer,
  hasFlag,
  type Shoot,
} from '../shoot.js';
import { forbidden, type Problem } from './refusals.js';

const FORCE_CODES = Object.keys(ERROR_CODES).filter((code) => ERROR_CODES[code]?.forcible);

export function admitDelete(shoot: Shoot, user: string, project: Project): void {
  const { labels, annotations } = shoot.metadata;
  if (!hasFlag(shoot, CONFIRMATION)) throw forbidden(shoot, `must have a "${CONFIRMATION}" annotation to delete`);
  if (needsSecondSubject(project.dualApprovalForDeletion, labels, user) && annotations?.[CONFIRMED_BY] === user) {
    throw forbidden(shoot, 'you confirmed this deletion, so another subject must perform the deletion');
  }
  const { type, state } = shoot.status?.lastOperation ?? {};
  if (type === 'Migrate' || (type === 'Restore' && state !== 'Succeeded')) {
    throw forbidden(shoot, `cannot be deleted during a ${type} operation in state ${state}`);
  }
}

/** Like Gardener, this looks at neither the age of the error nor the operation that it came from. */
export function* forceProblems(shoot: Shoot, old: Shoot | undefined): Generator<Problem> {
  const field = `metadata.annotations[${FORCE}]`;
  if (hasFlag(shoot, FORCE) === hasFlag(old, FORCE)) return;
  if (hasFlag(old, FORCE)) {
    yield [field, 'Forbidden: cannot be removed once set'];
    return;
  }
  if (!old?.metadata.deletionTimestamp) yield [field, 'Forbidden: the Shoot has no deletionTimestamp'];
  if (!old?.status?.lastErrors?.some(({ codes }) => codes?.some((code) => FORCE_CODES.includes(code)))) {
    yield [field, `Forbidden: the Shoot's status has none of the error codes ${FORCE_CODES.join(', ')}`];
  }
}

export function guardFinalizer(shoot: Shoot, old: Shoot): void {
  if (!hasFinalizer(old, FINALIZER) || hasFinalizer(shoot, FINALIZER)) return;
  const { lastOperation: last, technicalID } = old.status ?? {};
  if (!last || !technicalID || (last.type === 'Delete' && last.state === 'Succeeded' && last.progress === 100)) return;
  throw forbidden(shoot, `the finalizer "${FINALIZER}" cannot be removed before the deletion has succeeded`);
}
