import { type PageQuery, type Plan, type PlanInput, type PlanList, ResourceName } from '@app/contract';
import { Database, PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { References } from '../clusters/references.js';
import { paginate, Problem } from '../http/index.js';
import { checkRepeatedName, refuseIfUsed } from './named.js';

@Injectable()
export class PlansService {
  constructor(
    private readonly db: Database,
    private readonly plans: PlanRepository,
    private readonly references: References,
  ) {}

  list(query: PageQuery): Promise<PlanList> {
    return paginate(query, {
      position: ResourceName,
      fetch: (after, take) => this.plans.list({ after, take }),
      positionOf: ({ name }) => name,
      view: (plan) => plan,
    });
  }

  async get(name: string): Promise<Plan> {
    const plan = await this.plans.find(name);
    if (!plan) throw Problem.notFound(`There is no plan ${name}. GET /v1/plans lists them.`);
    return plan;
  }

  put(name: string, input: PlanInput, dryRun: boolean): Promise<Plan> {
    checkRepeatedName(name, input.name);
    const plan = { ...input, name };
    return this.db.transaction(async () => {
      await this.references.policy(plan.policy);
      if (!dryRun) await this.plans.put(plan);
      return plan;
    });
  }

  async remove(name: string): Promise<Plan> {
    const plan = await this.get(name);
    refuseIfUsed(`plan ${name}`, await this.plans.remove(name));
    return plan;
  }
}
