import { Entitlements, References, refuseAny } from '@app/commands';
import type { PageQuery, Plan, PlanInput, PlanList, Principal } from '@app/contract';
import { canonicalJson, planFaults, planWarnings, type Plan as StoredPlan } from '@app/lifecycle';
import { PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { pageByName } from '../http/index.js';
import { checkRepeatedName, found, NamedChanges } from '../resources/named-changes.js';
import { PlanOffersService } from './plan-offers.service.js';

function planView(plan: StoredPlan): Plan {
  const warnings = planWarnings(plan);
  return warnings.length > 0 ? { ...plan, warnings } : plan;
}

function nextRevision(plan: StoredPlan, before: StoredPlan | null): number {
  if (!before) return 1;
  const isSame = canonicalJson({ ...plan, revision: before.revision }) === canonicalJson(before);
  return isSame ? before.revision : before.revision + 1;
}

@Injectable()
export class PlansService {
  constructor(
    private readonly changes: NamedChanges,
    private readonly plans: PlanRepository,
    private readonly references: References,
    private readonly entitlements: Entitlements,
    private readonly offers: PlanOffersService,
  ) {}

  async list(caller: Principal, query: PageQuery): Promise<PlanList> {
    const { plans: among } = await this.entitlements.viewOf(caller);
    return pageByName(query, async (after, take) => (await this.plans.list({ after, take, among })).map(planView));
  }

  async get(name: string): Promise<Plan> {
    return planView(found('plan', name, await this.plans.find(name)));
  }

  async put(caller: Principal, name: string, input: PlanInput, dryRun: boolean): Promise<Plan> {
    checkRepeatedName(name, input.name);
    const { warnings: _warnings, ...fields } = input;
    const plan = { ...fields, name, revision: 1 };
    const stored = await this.plans.find(name);
    refuseAny(planFaults(plan, stored));
    refuseAny(await this.offers.faultsOf(plan, stored));
    const store = async (before: StoredPlan | null): Promise<StoredPlan> => {
      await this.references.policy(plan.policy);
      return dryRun ? { ...plan, revision: nextRevision(plan, before) } : this.plans.put(plan);
    };
    return planView(await this.changes.put(caller, { kind: 'plan', repository: this.plans, name, dryRun }, store));
  }

  async remove(caller: Principal, name: string): Promise<Plan> {
    return planView(await this.changes.remove(caller, { kind: 'plan', repository: this.plans }, name));
  }
}
