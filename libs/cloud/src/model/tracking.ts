import type { CloudResource, Findings } from './provider.js';

export interface TrackedResource extends CloudResource {
  firstSeenAt: string;
  goneAt: string | null;
}

/** What all checks of one deleted cluster have seen so far. */
export interface Tracking {
  accountId: string | null;
  resources: TrackedResource[];
  /** Why the last check was not complete. */
  error: string | null;
}

export interface CheckContext {
  now: string;
  /** A later Shoot with the same technical id. Whatever was created from `since` on is that Shoot's. */
  successor: { since: string; lives: boolean } | null;
  /** Gardener itself removes the networks in a graceful deletion, so networks that are found later are a successor's. */
  wasGraceful: boolean;
}

/** More than the largest cluster has, and small enough to store and return. */
export const MAX_TRACKED_RESOURCES = 5000;

const keyOf = ({ type, id }: CloudResource): string => `${type} ${id}`;

export function leakedOf(resources: TrackedResource[]): TrackedResource[] {
  return resources.filter(({ ownership, goneAt }) => ownership === 'owned' && goneAt === null);
}

export function isClean({ resources, error }: Tracking): boolean {
  return error === null && leakedOf(resources).length === 0;
}

/** Adds a check's findings. Only a complete check can show that a resource is gone. */
export function track(before: Tracking, findings: Findings, context: CheckContext): Tracking {
  const accountId = findings.accountId ?? before.accountId;
  if (before.accountId !== null && accountId !== before.accountId && leakedOf(before.resources).length > 0) {
    const error = `The resources were seen in the account ${before.accountId}, but the cloud account now leads to ${accountId}.`;
    return { ...before, error };
  }

  const known = new Map(before.resources.map((resource) => [keyOf(resource), resource]));
  const { ours, unclear } = splitFromSuccessor(findings.resources, known, context);
  const seen = ours.map((resource): TrackedResource => {
    const firstSeenAt = known.get(keyOf(resource))?.firstSeenAt ?? context.now;
    known.delete(keyOf(resource));
    return { ...resource, firstSeenAt, goneAt: null };
  });
  const missing = [...known.values()].map((resource) =>
    findings.error === null ? { ...resource, goneAt: resource.goneAt ?? context.now } : resource,
  );

  const present = [...seen, ...missing].filter(({ goneAt }) => goneAt === null);
  const errors = [
    findings.error,
    unclear > 0 &&
      `A later Shoot has the same technical id, and ${unclear} resources could belong to either. They are not listed.`,
    present.length > MAX_TRACKED_RESOURCES &&
      `Only ${MAX_TRACKED_RESOURCES} of ${present.length} resources are listed.`,
  ].filter(Boolean);
  const resources = [...seen, ...missing].toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_TRACKED_RESOURCES);
  return { accountId, resources, error: errors.join(' ') || null };
}

/** What still costs money comes first, and so survives the limit. */
function rankOf({ ownership, goneAt }: TrackedResource): number {
  return (goneAt === null ? 0 : 2) + (ownership === 'owned' ? 0 : 1);
}

function splitFromSuccessor(
  found: CloudResource[],
  known: Map<string, TrackedResource>,
  { successor, wasGraceful }: CheckContext,
): { ours: CloudResource[]; unclear: number } {
  if (successor === null) return { ours: found, unclear: 0 };
  const isKnown = (resource: CloudResource): boolean => known.get(keyOf(resource))?.goneAt === null;
  const isOurs = ({ createdAt }: CloudResource): boolean =>
    createdAt === null ? !successor.lives : Date.parse(createdAt) < Date.parse(successor.since);
  const ours = new Set(found.filter((resource) => isKnown(resource) || isOurs(resource)));
  const undated = found.filter((each) => each.ownership === 'owned' && each.createdAt === null && !ours.has(each));
  return { ours: [...ours], unclear: wasGraceful ? 0 : undated.length };
}
