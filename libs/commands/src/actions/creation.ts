import { type CreateCluster, DEFAULT_TENANT, type Principal } from '@app/contract';
import {
  chosenParameters,
  type Cluster,
  defaultsOf,
  type Fault,
  mergePatch,
  nameFaults,
  type NewCluster,
  parameterFaults,
  requestCreation,
  requiredFaults,
  specWithParameters,
  type Time,
  valueFaults,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY, LeakSearch, PlanRepository, TenantRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { maySeeTenant } from '../admission/roles.js';
import { DomainError, refuseAny } from '../model/domain-error.js';
import { Namespaces } from '../garden/namespaces.js';
import { Profiles } from '../garden/profiles.js';
import { LeakingNames } from '../admission/leaking-names.js';
import { Admission } from '../admission/admission.js';
import type { PlanAndTenant, Command } from '../model/command.js';
import { Executor } from './executor.js';
import { Entitlements } from '../admission/entitlements.js';
import { noSuchPlan } from '../admission/references.js';
import { externalIdTaken, futureExpiry } from '../model/refusals.js';
import { DryRuns } from './dry-runs.js';

@Injectable()
export class Creator {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly admission: Admission,
    private readonly leakingNames: LeakingNames,
    private readonly executor: Executor,
    private readonly plans: PlanRepository,
    private readonly tenants: TenantRepository,
    private readonly leaks: LeakSearch,
    private readonly entitlements: Entitlements,
    private readonly namespaces: Namespaces,
    private readonly profiles: Profiles,
    private readonly dryRuns: DryRuns,
  ) {}

  async create(command: Command<'create'>): Promise<Cluster> {
    const { caller, request } = command;
    await this.admission.admitRequest(command, null);
    const owner = request.tenant ?? caller.tenant ?? DEFAULT_TENANT;
    // Asked together, these are one statement.
    const [moment, tenant, usage, plan, leaked] = await Promise.all([
      this.clusters.moment(),
      this.entitlements.require(owner),
      this.tenants.usageOf(owner),
      request.plan ? this.plans.find(request.plan) : null,
      this.leaks.openUnderName(request.name),
    ]);
    // The answer is the same for a plan that exists and one that does not, so it gives no hidden plan away.
    this.entitlements.admit(tenant, { plan: request.plan ?? null });
    if (request.plan && !plan) throw noSuchPlan(request.plan);
    const planAndTenant = { tenant, plan };
    const fields = fieldsOf(
      request,
      planAndTenant,
      this.entitlements.namespaceFor(tenant, request.namespace),
      moment.now,
    );
    // The garden's faults come second to the caller's rights.
    const faults = await this.gardenFaults(fields, moment.now);
    const change = requestCreation(fields, caller.name, moment);
    const insert = (known: PlanAndTenant): Promise<boolean> =>
      this.executor
        .insert(command, change, known, () => refuseAny(faults))
        .catch(async (error: unknown) => {
          // A repeat of the create that filled the quota must still learn that its cluster exists.
          if (error instanceof DomainError && error.code === 'quota_exceeded') await this.refuseIfTaken(caller, fields);
          throw error;
        });
    await this.leakingNames.admit(change.cluster, leaked);
    // The holder may be deleted between the two statements, and then the name is free after all. A repeat reads the usage anew.
    for (let known: PlanAndTenant = { plan, tenant, usage }; !(await insert(known)); known = planAndTenant)
      await this.refuseIfTaken(caller, fields);
    if (!command.dryRun) return change.cluster;
    await this.refuseIfTaken(caller, fields);
    return this.dryRuns.creation(change.cluster);
  }

  private async gardenFaults({ name, namespace, spec }: NewCluster, now: Time): Promise<Fault[]> {
    const project = await this.namespaces.projectOf(namespace);
    return [
      ...(project === null ? [] : nameFaults(name, project)),
      ...requiredFaults(spec),
      ...valueFaults(spec),
      ...(await this.profiles.faultsOf(namespace, spec, now)),
    ];
  }

  /** Throws the conflict for a name or an external id that a live cluster holds. */
  private async refuseIfTaken(caller: Principal, wanted: NewCluster): Promise<void> {
    const { namespace, name, tenant, externalId } = wanted;
    const holder = await this.clusters.holderOfName(wanted);
    if (holder) {
      const message = `The name ${name} is taken in ${namespace}. A name is held until its Shoot is gone; choose another.`;
      const shown = maySeeTenant(caller, holder.tenant) ? { clusterId: holder.id } : {};
      throw DomainError.conflict('name_taken', message, shown);
    }
    const twin = externalId === null ? null : await this.clusters.holderOfExternalId(tenant, externalId);
    if (twin) throw externalIdTaken(twin);
  }
}

/** Fills in what the request leaves to its plan, its tenant and the defaults. */
function fieldsOf(request: CreateCluster, { plan, tenant }: PlanAndTenant, namespace: string, now: Time): NewCluster {
  const defaults = defaultsOf(plan, tenant, now);
  const { name, parameters: values = {}, annotations = {}, expiresAt, externalId = null, locked = [] } = request;
  const merged = plan ? mergePatch(plan.spec, request.spec ?? {}) : (request.spec ?? {});
  refuseAny(parameterFaults(plan, merged, values));
  const spec = plan ? specWithParameters(plan, merged, values) : merged;
  const parameters = plan ? chosenParameters(plan, {}, { values, before: plan.spec, after: spec }) : {};
  return {
    ...{ name, namespace, externalId, spec, annotations },
    tenant: tenant.name,
    plan: plan?.name ?? null,
    planRevision: plan?.revision ?? null,
    terms: { parameters, tenantLabels: tenant.labels, locked: [...new Set(locked)] },
    policy: request.policy ?? plan?.policy ?? DEFAULT_POLICY,
    labels: { ...defaults.labels, ...request.labels },
    deletionProtection: request.deletionProtection ?? defaults.deletionProtection,
    expiresAt: expiresAt ? futureExpiry(expiresAt, now) : defaults.expiresAt,
  };
}
