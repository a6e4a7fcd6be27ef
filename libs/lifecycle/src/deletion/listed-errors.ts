import type { SeenError } from '../model/deletion.js';
import { errorsOf, FORCE_CODES, type LastError, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { type Time, toTime } from '../model/time.js';

/**
 * Whether the deletion itself raised this error. Gardener keeps the errors of an earlier create or reconcile on a
 * Shoot that is being deleted, and would accept a force on their strength. Any doubt counts as no.
 */
export function isOfThisDeletion(shoot: Shoot, error: LastError): boolean {
  const { deletionTimestamp } = shoot.metadata;
  const { lastOperation, retryCycleStartTime } = shoot.status ?? {};
  if (!deletionTimestamp || !error.lastUpdateTime) return false;
  if (lastOperation?.type !== 'Delete' || !statusIsCurrent(shoot)) return false;
  const stampedAt = toTime(error.lastUpdateTime);
  if (retryCycleStartTime && stampedAt > toTime(retryCycleStartTime)) return true;
  // `Failed` has no cycle. A failed flow quotes each of its errors, but not ones carried over from before.
  const isQuoted = error.description !== '' && Boolean(lastOperation.description?.includes(error.description));
  return lastOperation.state === 'Failed' && stampedAt >= toTime(deletionTimestamp) && isQuoted;
}

function keysOf(errors: LastError[]): Omit<SeenError, 'since'>[] {
  return errors.flatMap(({ taskID = '', codes }) =>
    FORCE_CODES.filter((code) => codes?.includes(code)).map((code) => ({ task: taskID, code })),
  );
}

function has(keys: Omit<SeenError, 'since'>[], { task, code }: Omit<SeenError, 'since'>): boolean {
  return keys.some((key) => key.task === task && key.code === code);
}

function keysOfThisDeletion(shoot: Shoot): Omit<SeenError, 'since'>[] {
  return keysOf(errorsOf(shoot).filter((error) => isOfThisDeletion(shoot, error)));
}

/** An error's clock starts when it is first seen to be of this deletion, and runs until it leaves `lastErrors`. */
export function trackErrors(seen: SeenError[], shoot: Shoot, now: Time): SeenError[] {
  const stillListed = keysOf(errorsOf(shoot));
  const tracked = seen.filter((error) => has(stillListed, error));
  for (const key of keysOfThisDeletion(shoot)) if (!has(tracked, key)) tracked.push({ ...key, since: now });
  return tracked;
}

/** The tracked errors that the policy accepts, longest-standing first. */
export function standingErrors(seen: SeenError[], codes: readonly string[]): SeenError[] {
  return seen.filter(({ code }) => codes.includes(code)).toSorted((a, b) => a.since.localeCompare(b.since));
}

/** Those of them that this very Shoot shows to be of this deletion. While a retry runs, there are none. */
export function provenErrors(seen: SeenError[], codes: readonly string[], shoot: Shoot): SeenError[] {
  const proven = keysOfThisDeletion(shoot);
  return standingErrors(seen, codes).filter((error) => has(proven, error));
}
