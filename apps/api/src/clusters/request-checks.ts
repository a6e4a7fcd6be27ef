import type { Principal } from '@app/contract';
import { type Cluster, type Edit, type Fault, isGardenerKey, type Time, toTime } from '@app/lifecycle';
import { Problem } from '../http/index.js';
import { etagOf } from './views.js';

const MAX_FAULTS = 100;

export function refuseAny(faults: Fault[]): void {
  if (faults.length > 0) throw Problem.invalid(faults.slice(0, MAX_FAULTS));
}

export function requireAdmin(caller: Principal, deed: string): void {
  if (caller.role !== 'admin') throw Problem.forbidden(`Only an admin may ${deed}.`);
}

/** Such keys steer Gardener: they can skip its cleanup, or make it ignore the Shoot. */
export function checkGardenerKeys(caller: Principal, { labels, annotations }: Edit): void {
  const key = Object.keys({ ...labels, ...annotations }).find(isGardenerKey);
  if (key) requireAdmin(caller, `set ${key}, or any other key under gardener.cloud`);
}

export function futureExpiry(expiresAt: string, now: Time): Time {
  if (toTime(expiresAt) > now) return toTime(expiresAt);
  throw Problem.invalidField(
    'expiresAt',
    `is in the past: it is ${now} now. To delete the cluster at once, send DELETE`,
  );
}

export function externalIdTaken({ id, name }: Cluster): Problem {
  const detail = `The cluster ${name} has this externalId. It must be unique among a tenant's live clusters.`;
  return new Problem(409, 'external_id_taken', detail, { clusterId: id });
}

export function checkFreshness(cluster: Cluster, ifMatch: string | undefined): void {
  // A proxy that compresses answers marks their ETags as weak.
  const tags = ifMatch?.split(',').map((tag) => tag.trim().replace(/^W\//, ''));
  if (!tags || tags.includes('*') || tags.includes(etagOf(cluster))) return;
  throw new Problem(412, 'stale', 'The cluster has changed since you read it. GET it again, and send its new ETag.');
}
