import { Refusal, type Time, toTime } from '@app/lifecycle';
import { DomainError } from './domain-error.js';

export function noSuchCluster(id: string): DomainError {
  return DomainError.notFound(`There is no cluster ${id} among those that you may see.`);
}

/** Rethrows a rule's refusal as a conflict, and any other error as it is. */
export function asConflict(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  const { code, message, check } = error.obstacle;
  throw DomainError.conflict(code, message, check ? { check } : {});
}

export function futureExpiry(expiresAt: string, now: Time): Time {
  if (toTime(expiresAt) > now) return toTime(expiresAt);
  const message = `is in the past: it is ${now} now. To remove the cluster at once, delete it`;
  throw DomainError.invalidField('expiresAt', message);
}
