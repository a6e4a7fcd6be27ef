import { DEFAULT_TENANT, isId } from '@app/contract';
import {
  adopt,
  belongsToAnotherInstallation,
  type Change,
  type Cluster,
  defaultsOf,
  followedBy,
  isClosed,
  labelledClusterId,
  type Shoot,
  takeLabels,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY, InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';
import { Admission } from '../admission/admission.js';
import type { AdoptionRequest, PlanAndTenant, Command } from '../model/command.js';
import { Executor } from './executor.js';
import { Entitlements } from '../admission/entitlements.js';
import { References } from '../admission/references.js';

const BOUND = ['tenant', 'plan', 'externalId'] as const;

@Injectable()
export class Adopter {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly installation: InstallationRepository,
    private readonly admission: Admission,
    private readonly executor: Executor,
    private readonly references: References,
    private readonly entitlements: Entitlements,
  ) {}

  async adopt(command: Command<'adopt'>, shoot: Shoot): Promise<Cluster> {
    this.admission.admitRequest(command, null);
    const cluster = (await this.ownerOf(shoot)) ?? (await this.store(command, shoot));
    refuseIfBoundOtherwise(cluster, command.request);
    return cluster;
  }

  private async store(command: Command<'adopt'>, shoot: Shoot): Promise<Cluster> {
    const { tenant = DEFAULT_TENANT, plan } = command.request;
    const planAndTenant = {
      tenant: await this.entitlements.require(tenant),
      plan: plan === undefined ? null : await this.references.plan(plan),
    };
    const change = await this.changeOf(command, shoot, planAndTenant);
    if (command.dryRun) await this.refuseIfTaken(change.cluster);
    while (!(await this.executor.insert(command, change, planAndTenant))) {
      const owner = await this.ownerOf(shoot);
      if (owner) return owner;
      await this.refuseIfTaken(change.cluster);
    }
    return change.cluster;
  }

  private async changeOf(
    { caller, request }: Command<'adopt'>,
    shoot: Shoot,
    { plan, tenant }: PlanAndTenant,
  ): Promise<Change> {
    const moment = await this.clusters.moment();
    const policy = await this.references.policy(request.policy ?? plan?.policy ?? DEFAULT_POLICY);
    const defaults = defaultsOf(plan, tenant, moment.now);
    const { externalId = null, deletionProtection = defaults.deletionProtection } = request;
    const settings = {
      ...{ tenant: tenant.name, plan: plan?.name ?? null, planRevision: plan?.revision ?? null },
      ...{ policy: policy.name, externalId, deletionProtection, expiresAt: defaults.expiresAt },
    };
    const adopted = adopt(shoot, settings, policy, caller.name, moment);
    return followedBy(adopted, takeLabels(adopted.cluster, { tenantLabels: tenant.labels, plan, base: null }, moment));
  }

  /** The cluster that already owns this Shoot, or null if it is free. Throws if it is neither. */
  private async ownerOf(shoot: Shoot): Promise<Cluster | null> {
    const { uid, labels } = shoot.metadata;
    const holder = await this.clusters.holderOfName(shoot.metadata);
    if (holder?.shoot?.metadata.uid === uid) return holder;
    const installation = await this.installation.id();
    if (belongsToAnotherInstallation(shoot, installation)) {
      const message = 'Another shootkeeper installation manages this Shoot. Release it there first.';
      throw DomainError.conflict('managed_elsewhere', message);
    }
    const labelledId = labelledClusterId(labels, installation);
    const labelled = labelledId !== null && isId(labelledId) ? await this.clusters.find(labelledId) : null;
    const isThisShoot = labelled !== null && (labelled.shoot?.metadata.uid ?? uid) === uid;
    if (isThisShoot && (labelled.work.releasing || labelled.state === 'deleted' || !isClosed(labelled))) {
      const message = `The cluster ${labelled.id} is still at work on this Shoot. Try again in a moment.`;
      throw DomainError.conflict('invalid_state', message);
    }
    return null;
  }

  private async refuseIfTaken(cluster: Cluster): Promise<void> {
    const holder = await this.clusters.holderOfName(cluster);
    if (holder) {
      const message = `The cluster ${holder.id} (${holder.state}) holds this name, but not this Shoot. Release that cluster, then adopt again.`;
      throw DomainError.conflict('name_taken', message);
    }
    await this.references.refuseTakenExternalId(cluster);
  }
}

/** No PATCH can change these, so reporting success would leave the cluster where the caller did not put it. */
export function refuseIfBoundOtherwise(cluster: Cluster, wanted: AdoptionRequest): void {
  const field = BOUND.find((key) => wanted[key] !== undefined && wanted[key] !== cluster[key]);
  if (!field) return;
  const message = `The cluster ${cluster.id} manages this Shoot, with the ${field} ${JSON.stringify(cluster[field])}. To change that, POST /v1/admin/clusters/{id}/move.`;
  throw DomainError.conflict('already_managed', message);
}
