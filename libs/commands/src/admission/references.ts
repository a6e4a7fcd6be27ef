import type { Cluster, Plan } from '@app/lifecycle';
import { ClusterRepository, type NamedPolicy, PlanRepository, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';

export const noSuchPlan = (name: string): DomainError => DomainError.invalidField('plan', `there is no plan ${name}`);

/** Looks up what a request names. */
@Injectable()
export class References {
  constructor(
    private readonly plans: PlanRepository,
    private readonly policies: PolicyRepository,
    private readonly clusters: ClusterRepository,
  ) {}

  async plan(name: string): Promise<Plan> {
    const plan = await this.plans.find(name);
    if (!plan) throw noSuchPlan(name);
    return plan;
  }

  /** Null if none is named, or if it does not exist. */
  async planOf({ plan }: { plan?: string | null }): Promise<Plan | null> {
    return plan ? this.plans.find(plan) : null;
  }

  /** Keeps the plan from being removed until the caller's transaction ends. */
  async holdPlan(name: string): Promise<void> {
    if ((await this.plans.missing([name])).length > 0) throw noSuchPlan(name);
  }

  async policy(name: string): Promise<NamedPolicy> {
    const policy = await this.policies.find(name);
    if (!policy) throw DomainError.invalidField('policy', `there is no policy ${name}`);
    return policy;
  }

  /** `ownId` is the cluster that may have it already. */
  async refuseTakenExternalId(
    { tenant, externalId }: Pick<Cluster, 'tenant' | 'externalId'>,
    ownId?: string,
  ): Promise<void> {
    const twin = externalId === null ? null : await this.clusters.holderOfExternalId(tenant, externalId);
    if (!twin || twin.id === ownId) return;
    const message = `The cluster ${twin.name} has this externalId. It must be unique among a tenant's live clusters.`;
    throw DomainError.conflict('external_id_taken', message, { clusterId: twin.id });
  }
}
