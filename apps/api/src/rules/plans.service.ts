import { Namespaces, Profiles, References, refuseAny } from '@app/commands';
import { type PageQuery, type Plan, type PlanInput, type PlanList, ResourceName } from '@app/contract';
import {
  type Fault,
  type JsonObject,
  malformedFaults,
  planWarnings,
  profileRefOf,
  sameJson,
  type Plan as StoredPlan,
} from '@app/lifecycle';
import { Database, PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { paginate, Problem } from '../http/index.js';
import { checkRepeatedName, refuseIfUsed } from './named.js';

function planView(plan: StoredPlan): Plan {
  const warnings = planWarnings(plan);
  return warnings.length > 0 ? { ...plan, warnings } : plan;
}

@Injectable()
export class PlansService {
  constructor(
    private readonly db: Database,
    private readonly plans: PlanRepository,
    private readonly references: References,
    private readonly namespaces: Namespaces,
    private readonly profiles: Profiles,
  ) {}

  list(query: PageQuery): Promise<PlanList> {
    return paginate(query, {
      position: ResourceName,
      fetch: (after, take) => this.plans.list({ after, take }),
      positionOf: ({ name }) => name,
      view: planView,
    });
  }

  async get(name: string): Promise<Plan> {
    const plan = await this.plans.find(name);
    if (!plan) throw Problem.notFound(`There is no plan ${name}. GET /v1/plans lists them.`);
    return planView(plan);
  }

  async put(name: string, input: PlanInput, dryRun: boolean): Promise<Plan> {
    checkRepeatedName(name, input.name);
    const { spec, overridable, policy } = input;
    const plan = { name, spec, overridable, policy };
    // A version that has expired since must not keep the same files from being applied again.
    const isUnchanged = sameJson((await this.plans.find(name))?.spec, spec);
    if (!isUnchanged) {
      refuseAny(malformedFaults(spec));
      refuseAny(await this.profileFaults(spec));
    }
    return this.db.transaction(async () => {
      await this.references.policy(plan.policy);
      if (!dryRun) await this.plans.put(plan);
      return planView(plan);
    });
  }

  async remove(name: string): Promise<Plan> {
    const plan = await this.get(name);
    refuseIfUsed(`plan ${name}`, await this.plans.remove(name));
    return plan;
  }

  /** A plan has no namespace, so with a NamespacedCloudProfile it is right if it is right in one of them. */
  private async profileFaults(spec: JsonObject): Promise<Fault[]> {
    const { all } = this.namespaces;
    const namespaces = profileRefOf(spec)?.kind === 'NamespacedCloudProfile' ? all : all.slice(0, 1);
    const now = (await this.db.now()).toISOString();
    const verdicts = await Promise.all(namespaces.map((namespace) => this.profiles.faultsOf(namespace, spec, now)));
    if (verdicts.some((faults) => faults.length === 0)) return [];
    // Where the profile exists, the faults say more than that it is missing.
    const foundProfile = (faults: Fault[]): boolean => faults.some(({ path }) => !path.startsWith('spec.cloudProfile'));
    return verdicts.find(foundProfile) ?? verdicts[0] ?? [];
  }
}
