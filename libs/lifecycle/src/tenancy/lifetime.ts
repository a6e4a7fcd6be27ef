import type { Cluster } from '../model/cluster.js';
import type { Plan } from '../model/plan.js';
import { after, type Time } from '../model/time.js';

type Lifetime = Pick<Plan, 'lifetime'> | null;

/** The expiry of a cluster whose caller names none. */
export function defaultExpiry(plan: Lifetime, createdAt: Time): Time | null {
  const seconds = plan?.lifetime?.defaultSeconds ?? plan?.lifetime?.maxSeconds;
  return seconds === undefined ? null : after(createdAt, seconds);
}

/** Null if the plan sets no limit. */
export function latestExpiry(plan: Lifetime, createdAt: Time): Time | null {
  const seconds = plan?.lifetime?.maxSeconds;
  return seconds === undefined ? null : after(createdAt, seconds);
}

/**
 * Whether a new expiry, or none, lies beyond the plan's lifetime. A cluster that is already beyond it may keep its
 * expiry or bring it forward. `before` is undefined for a cluster that does not exist yet.
 */
export function outlivesPlan(
  plan: Lifetime,
  { createdAt, expiresAt }: Pick<Cluster, 'createdAt' | 'expiresAt'>,
  before: Time | null | undefined,
): boolean {
  const limit = latestExpiry(plan, createdAt);
  if (limit === null || expiresAt === before) return false;
  if (expiresAt === null) return true;
  return expiresAt > limit && before !== null && (before === undefined || expiresAt > before);
}

/** A restore clears an expiry that has passed. Under a lifetime, the cluster gets what is left of that instead. */
export function expiryAfterRestore(
  plan: Lifetime,
  { createdAt, expiresAt }: Pick<Cluster, 'createdAt' | 'expiresAt'>,
  now: Time,
): Time | null {
  if (expiresAt === null || expiresAt > now) return expiresAt;
  const limit = latestExpiry(plan, createdAt);
  return limit !== null && limit > now ? limit : null;
}
