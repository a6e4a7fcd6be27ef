import { ClusterCommands, DomainError, References, revisionOf } from '@app/commands';
import { ApiSettings } from '@app/config';
import {
  type AsyncQuery,
  type BrokerOperation,
  type CreateCluster,
  DEFAULT_TENANT,
  type DeprovisionQuery,
  type Instance,
  type InstanceAnswer,
  isId,
  type Principal,
  type ProvisionRequest,
  type UpdateInstanceRequest,
} from '@app/contract';
import { type Cluster, isClosed, isUnfinished, type Plan } from '@app/lifecycle';
import { BrokerRepository, ClusterRepository, HistoryRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/index.js';
import { CatalogService } from './catalog.service.js';
import { isBeingProvisioned, isGone, stateOf } from './instance-state.js';
import { creationOf, hasAll, isSameCreation, parametersOf, patchOf } from './parameters.js';
import { busy, conflict, gone, noInstance, refuseMaintenanceInfo, requireAsync } from './refusals.js';

const tenantOf = (caller: Principal): string => caller.tenant ?? DEFAULT_TENANT;

/** A service instance is the cluster of the caller's tenant that has the instance's id as its `externalId`. */
@Injectable()
export class InstancesService {
  constructor(
    private readonly commands: ClusterCommands,
    private readonly catalog: CatalogService,
    private readonly broker: BrokerRepository,
    private readonly clusters: ClusterRepository,
    private readonly references: References,
    private readonly history: HistoryRepository,
    private readonly settings: ApiSettings,
  ) {}

  async provision(
    caller: Principal,
    id: string,
    request: ProvisionRequest,
    query: AsyncQuery,
  ): Promise<InstanceAnswer> {
    await this.catalog.requireService(request.service_id);
    const plan = await this.catalog.requirePlan(caller, request.plan_id);
    const creation = creationOf(request.parameters ?? {}, plan, tenantOf(caller), id);
    refuseMaintenanceInfo(request);
    requireAsync(query);

    const holder = (): Promise<Cluster | null> => this.clusters.holderOfExternalId(tenantOf(caller), id);
    const existing = await holder();
    if (existing) return this.repeat(existing, creation, plan);
    try {
      return this.answer(await this.commands.create(caller, creation), true);
    } catch (error) {
      const winner = error instanceof DomainError && error.kind === 'conflict' ? await holder() : null;
      if (winner) return this.repeat(winner, creation, plan);
      throw error;
    }
  }

  async update(
    caller: Principal,
    id: string,
    request: UpdateInstanceRequest,
    query: AsyncQuery,
  ): Promise<InstanceAnswer> {
    await this.catalog.requireService(request.service_id);
    const cluster = await this.require(caller, id);
    await this.refusePlanChange(caller, cluster, request.plan_id);
    const patch = patchOf(request.parameters ?? {}, await this.references.planOf(cluster), cluster);
    refuseMaintenanceInfo(request);
    requireAsync(query);

    if (isUnfinished(cluster.operation)) {
      if (cluster.operation.type === 'update' && hasAll(cluster, patch)) return this.answer(cluster, true);
      throw busy();
    }
    try {
      const updated = await this.commands.update(caller, cluster.id, patch, { revisions: [revisionOf(cluster)] });
      return this.answer(updated, isUnfinished(updated.operation));
    } catch (error) {
      // Another update got in first. This one is now either its repeat or has to wait for it.
      if (error instanceof DomainError && error.kind === 'stale') return this.update(caller, id, request, query);
      throw error;
    }
  }

  async deprovision(caller: Principal, id: string, query: DeprovisionQuery): Promise<InstanceAnswer> {
    await this.catalog.requireService(query.service_id);
    const cluster = await this.find(caller, id);
    if (!cluster || isGone(cluster)) throw gone(noInstance(id));
    requireAsync(query);
    const { operation } = await this.commands.delete(caller, cluster.id, {
      reason: 'A platform deprovisioned the service instance.',
    });
    return { operation: operation?.id };
  }

  async fetch(caller: Principal, id: string): Promise<Instance> {
    const cluster = await this.require(caller, id);
    if (isBeingProvisioned(cluster))
      throw DomainError.notFound(`The service instance ${id} has not been provisioned yet.`);
    if (cluster.operation?.type === 'update' && isUnfinished(cluster.operation)) throw busy();
    const idOf = await this.catalog.ids();
    const ids = { service_id: idOf(null), plan_id: cluster.plan === null ? undefined : idOf(cluster.plan) };
    return { ...ids, ...this.answer(cluster, false), parameters: parametersOf(cluster) };
  }

  async lastOperation(caller: Principal, id: string, operationId: string | undefined): Promise<BrokerOperation> {
    const cluster = await this.find(caller, id);
    if (!cluster) throw DomainError.notFound(noInstance(id));
    const named = operationId !== undefined && isId(operationId) ? await this.history.operation(operationId) : null;
    if (operationId !== undefined && named?.clusterId !== cluster.id)
      throw DomainError.invalidField('operation', 'is not one of this instance');
    // The cluster's own copy comes from the same moment as its state.
    const operation = named && named.id !== cluster.operation?.id ? named : cluster.operation;
    if (isClosed(cluster) && (!named || named.type === 'deprovision')) throw gone(noInstance(id));
    return operation
      ? stateOf(operation, cluster)
      : { state: 'succeeded', description: `The cluster ${cluster.name} is ${cluster.state}.` };
  }

  async find(caller: Principal, id: string): Promise<Cluster | null> {
    const clusterId = await this.broker.clusterIdOf(tenantOf(caller), id);
    const cluster = clusterId === null ? null : await this.clusters.find(clusterId);
    return cluster?.tenant === tenantOf(caller) ? cluster : null;
  }

  async require(caller: Principal, id: string): Promise<Cluster> {
    const cluster = await this.find(caller, id);
    if (!cluster || isGone(cluster)) throw DomainError.notFound(noInstance(id));
    return cluster;
  }

  private repeat(cluster: Cluster, creation: CreateCluster, plan: Plan): InstanceAnswer {
    if (isGone(cluster))
      throw conflict(`The deleted cluster ${cluster.name} keeps this id until its retention is over.`);
    if (!isSameCreation(cluster, creation, plan))
      throw conflict('A service instance with this id has another plan or other parameters.');
    if (cluster.deletion) throw busy();
    return this.answer(cluster, isBeingProvisioned(cluster));
  }

  private async refusePlanChange(caller: Principal, { plan }: Cluster, planId: string | undefined): Promise<void> {
    if (planId === undefined || (plan !== null && [plan, (await this.catalog.ids())(plan)].includes(planId))) return;
    await this.catalog.requirePlan(caller, planId);
    const message = 'Only an admin of shootkeeper can move a cluster to another plan.';
    throw new Problem(422, 'plan_change_not_supported', message, { update_repeatable: false });
  }

  private answer({ id, operation }: Cluster, isRunning: boolean): InstanceAnswer {
    const { consoleUrl } = this.settings;
    return {
      operation: isRunning ? operation?.id : undefined,
      dashboard_url: consoleUrl ? new URL(`/clusters/${id}`, consoleUrl).href : undefined,
    };
  }
}
