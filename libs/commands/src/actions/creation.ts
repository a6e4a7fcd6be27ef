import { DEFAULT_TENANT, type Principal } from '@app/contract';
import {
  type Cluster,
  type Fault,
  mergePatch,
  nameFaults,
  type NewCluster,
  requestCreation,
  requiredFaults,
  type Time,
  valueFaults,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY } from '@app/store';
import { Injectable } from '@nestjs/common';
import { maySeeTenant } from '../admission/roles.js';
import { DomainError, refuseAny } from '../model/domain-error.js';
import { Namespaces } from '../garden/namespaces.js';
import { Profiles } from '../garden/profiles.js';
import { Admission } from '../admission/admission.js';
import type { Command } from '../model/command.js';
import { Executor } from './executor.js';
import { References } from '../admission/references.js';
import { externalIdTaken, futureExpiry } from '../model/refusals.js';
import { Trials } from './trials.js';

@Injectable()
export class Creator {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly admission: Admission,
    private readonly executor: Executor,
    private readonly references: References,
    private readonly namespaces: Namespaces,
    private readonly profiles: Profiles,
    private readonly trials: Trials,
  ) {}

  async create(command: Command<'create'>): Promise<Cluster> {
    const { caller } = command;
    await this.admission.admitRequest(command, null);
    const moment = await this.clusters.moment();
    const fields = await this.fieldsOf(command, moment.now);
    // The garden is asked before the transaction opens, and its faults come second to the caller's rights.
    const faults = await this.gardenFaults(fields, moment.now);
    const change = requestCreation(fields, caller.name, moment);
    // The holder may be deleted between the two statements, and then the name is free after all.
    while (!(await this.executor.insert(command, change, () => refuseAny(faults)))) {
      await this.refuseIfTaken(caller, fields);
    }
    if (!command.dryRun) return change.cluster;
    await this.refuseIfTaken(caller, fields);
    return this.trials.creation(change.cluster);
  }

  /** Fills in what the request leaves to its plan and to the defaults. */
  private async fieldsOf({ caller, request }: Command<'create'>, now: Time): Promise<NewCluster> {
    const { name, labels = {}, annotations = {}, deletionProtection = false, expiresAt, externalId = null } = request;
    const plan = request.plan ? await this.references.plan(request.plan) : null;
    return {
      ...{ name, externalId, labels, annotations, deletionProtection },
      tenant: request.tenant ?? caller.tenant ?? DEFAULT_TENANT,
      namespace: this.namespaces.resolve(request.namespace),
      plan: plan?.name ?? null,
      policy: request.policy ?? plan?.policy ?? DEFAULT_POLICY,
      spec: plan ? mergePatch(plan.spec, request.spec ?? {}) : (request.spec ?? {}),
      expiresAt: expiresAt ? futureExpiry(expiresAt, now) : null,
    };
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
