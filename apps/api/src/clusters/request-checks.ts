import type { Principal } from '@app/contract';
import { type Cluster, type Edit, type Fault, isGardenerKey, type Plan, type Time, toTime } from '@app/lifecycle';
import { type NamedPolicy, PlanRepository, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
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

/** Looks up what a request names. Inside a transaction, that cannot be removed until it ends. */
@Injectable()
export class References {
  constructor(
    private readonly plans: PlanRepository,
    private readonly policies: PolicyRepository,
  ) {}

  async plan(name: string): Promise<Plan> {
    const plan = await this.plans.find(name);
    if (!plan) throw Problem.invalidField('plan', `there is no plan ${name}; GET /v1/plans lists them`);
    return plan;
  }

  async policy(name: string): Promise<NamedPolicy> {
    const policy = await this.policies.find(name);
    if (!policy) throw Problem.invalidField('policy', `there is no policy ${name}; GET /v1/admin/policies lists them`);
    return policy;
  }
}
