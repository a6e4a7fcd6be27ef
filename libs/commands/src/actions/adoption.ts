import { DEFAULT_TENANT, isId } from '@app/contract';
import {
  adopt,
  belongsToAnotherInstallation,
  type Change,
  type Cluster,
  isClosed,
  labelledClusterId,
  type Shoot,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY, InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';
import { Admission } from '../admission/admission.js';
import type { AdoptionRequest, Command } from '../model/command.js';
import { Executor } from './executor.js';
import { References } from '../admission/references.js';
import { externalIdTaken } from '../model/refusals.js';

const BOUND = ['tenant', 'plan', 'externalId'] as const;

@Injectable()
export class Adopter {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly installation: InstallationRepository,
    private readonly admission: Admission,
    private readonly executor: Executor,
    private readonly references: References,
  ) {}

  async adopt(command: Command<'adopt'>, shoot: Shoot): Promise<Cluster> {
    await this.admission.admitRequest(command, null);
    const cluster = (await this.ownerOf(shoot)) ?? (await this.store(command, shoot));
    refuseIfBoundOtherwise(cluster, command.request);
    return cluster;
  }

  private async store(command: Command<'adopt'>, shoot: Shoot): Promise<Cluster> {
    const change = await this.changeOf(command, shoot);
    if (command.dryRun) await this.refuseIfTaken(change.cluster);
    while (!(await this.executor.insert(command, change))) {
      const owner = await this.ownerOf(shoot);
      if (owner) return owner;
      await this.refuseIfTaken(change.cluster);
    }
    return change.cluster;
  }

  private async changeOf({ caller, request }: Command<'adopt'>, shoot: Shoot): Promise<Change> {
    const { tenant = DEFAULT_TENANT, externalId = null, deletionProtection = false } = request;
    const plan = request.plan === undefined ? null : await this.references.plan(request.plan);
    const policy = await this.references.policy(request.policy ?? plan?.policy ?? DEFAULT_POLICY);
    const settings = { tenant, plan: plan?.name ?? null, policy: policy.name, externalId, deletionProtection };
    return adopt(shoot, settings, policy, caller.name, await this.clusters.moment());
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
    const { tenant, externalId } = cluster;
    const holder = await this.clusters.holderOfName(cluster);
    if (holder) {
      const message = `The cluster ${holder.id} (${holder.state}) holds this name, but not this Shoot. Release that cluster, then adopt again.`;
      throw DomainError.conflict('name_taken', message);
    }
    const twin = externalId === null ? null : await this.clusters.holderOfExternalId(tenant, externalId);
    if (twin) throw externalIdTaken(twin);
  }
}

/** No PATCH can change these, so reporting success would leave the cluster where the caller did not put it. */
export function refuseIfBoundOtherwise(cluster: Cluster, wanted: AdoptionRequest): void {
  const field = BOUND.find((key) => wanted[key] !== undefined && wanted[key] !== cluster[key]);
  if (!field) return;
  const message = `The cluster ${cluster.id} manages this Shoot, with the ${field} ${JSON.stringify(cluster[field])}. To change that, release it and adopt again.`;
  throw DomainError.conflict('already_managed', message);
}
