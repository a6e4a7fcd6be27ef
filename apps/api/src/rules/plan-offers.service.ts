import { Entitlements, Namespaces, Profiles } from '@app/commands';
import type { PlanSchema, PlanSchemaQuery, Principal } from '@app/contract';
import {
  enumFaults,
  type Fault,
  locksOf,
  NO_TERMS,
  type Plan,
  planSchema,
  profileRefOf,
  sameJson,
} from '@app/lifecycle';
import { Database, PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { noSuch } from '../resources/named-changes.js';

/** Sets a plan against what its cloud profile offers today. */
@Injectable()
export class PlanOffersService {
  constructor(
    private readonly db: Database,
    private readonly plans: PlanRepository,
    private readonly entitlements: Entitlements,
    private readonly namespaces: Namespaces,
    private readonly profiles: Profiles,
  ) {}

  async schema(caller: Principal, name: string, query: PlanSchemaQuery): Promise<PlanSchema> {
    const tenant = await this.entitlements.viewOf(caller, query.tenant);
    const plan = await this.plans.find(name);
    if (!plan || tenant.plans?.includes(name) === false) throw noSuch('plan', name);
    const namespace = this.entitlements.namespaceFor(tenant, query.namespace);
    const terms = { ...NO_TERMS, tenantLabels: tenant.labels };
    return planSchema({
      plan,
      profile: (await this.profiles.profileOf(namespace, plan.spec)) ?? null,
      now: (await this.db.now()).toISOString(),
      namespaces: [...new Set([namespace, ...this.entitlements.namespacesOf(tenant)])],
      tenantLabels: tenant.labels,
      locks: caller.role === 'admin' ? [] : locksOf({ terms }, plan),
    });
  }

  /** A plan has no namespace, so with a NamespacedCloudProfile it is right if it is right in one of them. */
  async faultsOf(plan: Plan, stored: Plan | null): Promise<Fault[]> {
    const { all } = this.namespaces;
    const namespaces = profileRefOf(plan.spec)?.kind === 'NamespacedCloudProfile' ? all : all.slice(0, 1);
    const verdicts = await Promise.all(namespaces.map((namespace) => this.faultsIn(namespace, plan, stored)));
    if (verdicts.some((faults) => faults.length === 0)) return [];
    // Where the profile exists, the faults say more than that it is missing.
    const foundProfile = (faults: Fault[]): boolean => faults.some(({ path }) => !path.startsWith('spec.cloudProfile'));
    return verdicts.find(foundProfile) ?? verdicts[0] ?? [];
  }

  /** A version that has expired since the plan was stored must not keep the same files from being applied again. */
  private async faultsIn(namespace: string, plan: Plan, stored: Plan | null): Promise<Fault[]> {
    const now = (await this.db.now()).toISOString();
    const isUnchanged = sameJson(stored?.spec, plan.spec);
    const faults = isUnchanged ? [] : await this.profiles.faultsOf(namespace, plan.spec, now);
    if (faults.length > 0 || !plan.parameters) return faults;
    const profile = await this.profiles.profileOf(namespace, plan.spec, { doubted: true });
    return profile ? enumFaults({ plan, profile, now }, isUnchanged ? stored : null) : [];
  }
}
