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
  type Plan,
  requestCreation,
  requiredFaults,
  specWithParameters,
  type Tenant,
  type Time,
  toTime,
  valueFaults,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY } from '@app/store';
import { Injectable } from '@nestjs/common';
import { maySeeTenant } from '../admission/roles.js';
import { DomainError, refuseAny } from '../model/domain-error.js';
import { Namespaces } from '../garden/namespaces.js';
import { Profiles } from '../garden/profiles.js';
import { Admission } from '../admission/admission.js';
import type { PlanAndTenant, Command } from '../model/command.js';
import { Executor } from './executor.js';
import { Entitlements } from '../admission/entitlements.js';
import { noSuchPlan, References } from '../admission/references.js';
import { futureExpiry } from '../model/refusals.js';
import { DryRuns } from './dry-runs.js';

@Injectable()
export class Creator {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly admission: Admission,
    private readonly executor: Executor,
    private readonly references: References,
    private readonly entitlements: Entitlements,
    private readonly namespaces: Namespaces,
    private readonly profiles: Profiles,
    private readonly dryRuns: DryRuns,
  ) {}

  async create(command: Command<'create'>): Promise<Cluster> {
    const { caller, request } = command;
    this.admission.admitRequest(command, null);
    // Asked together, these are one statement.
    const [moment, tenant, plan] = await Promise.all([
      this.clusters.moment(),
      this.entitlements.require(request.tenant ?? caller.tenant ?? DEFAULT_TENANT),
      this.references.planOf(request),
    ]);
    // The answer is the same for a plan that exists and one that does not, so it gives no hidden plan away.
    this.entitlements.admit(tenant, { plan: request.plan ?? null });
    if (request.plan && !plan) throw noSuchPlan(request.plan);
    const planAndTenant = { tenant, plan };
    const namespace = this.entitlements.namespaceFor(tenant, request.namespace);
    const fields = fieldsOf(request, planAndTenant, namespace, moment.now);
    // The garden's faults come second to the caller's rights.
    const faults = await this.gardenFaults(fields, moment.now);
    const change = requestCreation(fields, caller.name, moment);
    const insert = (): Promise<boolean> =>
      this.executor
        .insert(command, change, planAndTenant, () => refuseAny(faults))
        .catch(async (error: unknown) => {
          // A repeat of the create that filled the quota must still learn that its cluster exists.
          if (error instanceof DomainError && error.code === 'quota_exceeded') await this.refuseIfTaken(caller, fields);
          throw error;
        });
    // The holder may be deleted between the two statements, and then the name is free after all.
    while (!(await insert())) await this.refuseIfTaken(caller, fields);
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
    const { namespace, name } = wanted;
    const holder = await this.clusters.holderOfName(wanted);
    if (holder) {
      const message = `The name ${name} is taken in ${namespace}. A name is held until its Shoot is gone; choose another.`;
      const shown = maySeeTenant(caller, holder.tenant) ? { clusterId: holder.id } : {};
      throw DomainError.conflict('name_taken', message, shown);
    }
    await this.references.refuseTakenExternalId(wanted);
  }
}

/** Fills in what a create leaves to its plan and its tenant. It refuses nothing. */
export function withDefaults(
  request: CreateCluster,
  plan: Plan | null,
  tenant: Pick<Tenant, 'labels'>,
  now: Time,
): Pick<NewCluster, 'spec' | 'labels' | 'deletionProtection' | 'expiresAt'> {
  const defaults = defaultsOf(plan, tenant, now);
  const { spec = {}, parameters = {} } = request;
  return {
    spec: plan ? specWithParameters(plan, mergePatch(plan.spec, spec), parameters) : spec,
    labels: { ...defaults.labels, ...request.labels },
    deletionProtection: request.deletionProtection ?? defaults.deletionProtection,
    expiresAt: request.expiresAt ? toTime(request.expiresAt) : defaults.expiresAt,
  };
}

function fieldsOf(request: CreateCluster, { plan, tenant }: PlanAndTenant, namespace: string, now: Time): NewCluster {
  const { name, parameters: values = {}, annotations = {}, expiresAt, externalId = null, locked = [] } = request;
  const filled = withDefaults(request, plan, tenant, now);
  refuseAny(parameterFaults(plan, filled.spec, values));
  const parameters = plan ? chosenParameters(plan, {}, { values, before: plan.spec, after: filled.spec }) : {};
  return {
    ...filled,
    ...{ name, namespace, externalId, annotations },
    tenant: tenant.name,
    plan: plan?.name ?? null,
    planRevision: plan?.revision ?? null,
    terms: { parameters, tenantLabels: tenant.labels, locked: [...new Set(locked)] },
    policy: request.policy ?? plan?.policy ?? DEFAULT_POLICY,
    expiresAt: expiresAt ? futureExpiry(expiresAt, now) : filled.expiresAt,
  };
}
