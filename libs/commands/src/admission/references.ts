import type { Plan } from '@app/lifecycle';
import { type NamedPolicy, PlanRepository, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';

export const noSuchPlan = (name: string): DomainError => DomainError.invalidField('plan', `there is no plan ${name}`);

/** Looks up what a request names. */
@Injectable()
export class References {
  constructor(
    private readonly plans: PlanRepository,
    private readonly policies: PolicyRepository,
  ) {}

  async plan(name: string): Promise<Plan> {
    const plan = await this.plans.find(name);
    if (!plan) throw noSuchPlan(name);
    return plan;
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
}
