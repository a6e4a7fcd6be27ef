import type { SeenError } from '../model/deletion.js';
import { errorsOf, FORCE_CODES, type LastError, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { type Time, toTime } from '../model/time.js';

/** The codes for what stays until a person acts. Any other, an unknown one too, may pass by itself. */
const LASTING_CODES: string[] = [...FORCE_CODES, 'ERR_PROBLEMATIC_WEBHOOK'];

/** Gardener's wait for an extension's deletion, quoting an error whose own prefix names another operation. */
const REPEATED_ERROR =
  /Failed to delete \S+ \S+: (Error (reconciling|restoring|migrating|checking)|Unable to restore|Could not (apply secret|update (status|units)))/;

/** A deletion that only hangs repeats the extension's last error with a new time, whichever operation raised it. */
export function repeatsEarlierError({ description }: LastError): boolean {
  return REPEATED_ERROR.test(description);
}

/**
 * Whether the deletion itself raised this error. Gardener keeps the errors of an earlier create or reconcile on a
 * Shoot that is being deleted, and would accept a force on their strength. Any doubt counts as no.
 */
export function isOfThisDeletion(shoot: Shoot, error: LastError): boolean {
  const { deletionTimestamp } = shoot.metadata;
  const { lastOperation, retryCycleStartTime } = shoot.status ?? {};
  if (!deletionTimestamp || !error.lastUpdateTime || repeatsEarlierError(error)) return false;
  if (lastOperation?.type !== 'Delete' || !statusIsCurrent(shoot)) return false;
  const stampedAt = toTime(error.lastUpdateTime);
  if (retryCycleStartTime && stampedAt > toTime(retryCycleStartTime)) return true;
  // `Failed` has no cycle. A failed flow quotes each of its errors, but not ones carried over from before.
  const isQuoted = error.description !== '' && Boolean(lastOperation.description?.includes(error.description));
  return lastOperation.state === 'Failed' && stampedAt >= toTime(deletionTimestamp) && isQuoted;
}

type Key = Omit<SeenError, 'since'>;

/** Providers attach every code that matches, so throttling can carry a listed code beside its own. */
function keysOf(errors: LastError[]): Key[] {
  return errors.flatMap(({ taskID = '', codes }) => {
    const mayPass = codes?.some((code) => !LASTING_CODES.includes(code));
    const listed = FORCE_CODES.filter((code) => codes?.includes(code));
    return listed.map((code) => ({ task: taskID, code, ...(mayPass && { mayPass }) }));
  });
}

function has(keys: Key[], { task, code, mayPass }: Key): boolean {
  return keys.some((key) => key.task === task && key.code === code && key.mayPass === mayPass);
}

function keysOfThisDeletion(shoot: Shoot): Key[] {
  return keysOf(errorsOf(shoot).filter((error) => isOfThisDeletion(shoot, error)));
}

/**
 * An error's clock starts when it is first seen to be of this deletion, and runs until it leaves `lastErrors`. With
 * `keepsAll`, it runs on even then.
 */
export function trackErrors(seen: SeenError[], shoot: Shoot, now: Time, keepsAll = false): SeenError[] {
  const stillListed = keysOf(errorsOf(shoot).filter((error) => !repeatsEarlierError(error)));
  const tracked = seen.filter((error) => keepsAll || has(stillListed, error));
  for (const key of keysOfThisDeletion(shoot)) if (!has(tracked, key)) tracked.push({ ...key, since: now });
  return tracked;
}

/** The tracked errors that the policy accepts, longest-standing first. Those that may pass come last. */
export function standingErrors(seen: SeenError[], codes: readonly string[]): SeenError[] {
  const accepted = seen.filter(({ code }) => codes.includes(code)).toSorted((a, b) => a.since.localeCompare(b.since));
  return [...accepted.filter(({ mayPass }) => !mayPass), ...accepted.filter(({ mayPass }) => mayPass)];
}

/** Those of them that this very Shoot shows to be of this deletion. While a retry runs, there are none. */
export function provenErrors(seen: SeenError[], codes: readonly string[], shoot: Shoot): SeenError[] {
  const proven = keysOfThisDeletion(shoot);
  return standingErrors(seen, codes).filter((error) => has(proven, error));
}
