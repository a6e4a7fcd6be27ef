import {
  AsyncQuery,
  Binding,
  BindRequest,
  BrokerId,
  BrokerOperation,
  Catalog,
  DeprovisionQuery,
  HintsQuery,
  Instance,
  InstanceAnswer,
  LastOperationQuery,
  type Principal,
  ProvisionRequest,
  UnbindQuery,
  UpdateInstanceRequest,
} from '@app/contract';
import { Body, Controller, Delete, Get, HttpStatus, Param, Patch, Put, Query, Res, UseGuards } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Access, Caller } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { BindingsService } from './bindings.service.js';
import { CatalogService } from './catalog.service.js';
import { BrokerHeadersGuard } from './headers.guard.js';
import { InstancesService } from './instances.service.js';

const INSTANCE = 'service_instances/:instance_id';
const BINDING = `${INSTANCE}/service_bindings/:binding_id`;
const ASYNC = { status: 202, answer: InstanceAnswer, also: { 200: InstanceAnswer } };

const InstanceId = (): ParameterDecorator => Param('instance_id', { schema: BrokerId });
const BindingId = (): ParameterDecorator => Param('binding_id', { schema: BrokerId });

function withStatus(reply: FastifyReply, answer: InstanceAnswer): InstanceAnswer {
  reply.status(answer.operation ? HttpStatus.ACCEPTED : HttpStatus.OK);
  return answer;
}

/** The Open Service Broker API. */
@Controller('v2')
@Access('provisioner')
@UseGuards(BrokerHeadersGuard)
@ApiHeader({ name: 'X-Broker-API-Version', required: true, example: '2.17' })
export class BrokerController {
  constructor(
    private readonly catalogs: CatalogService,
    private readonly instances: InstancesService,
    private readonly bindings: BindingsService,
  ) {}

  @Get('catalog')
  @Endpoint('getBrokerCatalog', "List the caller's plans", { answer: Catalog })
  catalog(@Caller() caller: Principal, @Query({ schema: HintsQuery }) _hints: HintsQuery): Promise<Catalog> {
    return this.catalogs.catalog(caller);
  }

  @Put(INSTANCE)
  @Endpoint('provisionInstance', 'Create a cluster', ASYNC)
  async provision(
    @Caller() caller: Principal,
    @InstanceId() id: string,
    @Body({ schema: ProvisionRequest }) request: ProvisionRequest,
    @Query({ schema: AsyncQuery }) query: AsyncQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<InstanceAnswer> {
    return withStatus(reply, await this.instances.provision(caller, id, request, query));
  }

  @Patch(INSTANCE)
  @Endpoint('updateInstance', "Change a cluster's parameters", ASYNC)
  async update(
    @Caller() caller: Principal,
    @InstanceId() id: string,
    @Body({ schema: UpdateInstanceRequest }) request: UpdateInstanceRequest,
    @Query({ schema: AsyncQuery }) query: AsyncQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<InstanceAnswer> {
    return withStatus(reply, await this.instances.update(caller, id, request, query));
  }

  @Delete(INSTANCE)
  @Endpoint('deprovisionInstance', 'Delete a cluster', { status: 202, answer: InstanceAnswer })
  deprovision(
    @Caller() caller: Principal,
    @InstanceId() id: string,
    @Query({ schema: DeprovisionQuery }) query: DeprovisionQuery,
  ): Promise<InstanceAnswer> {
    return this.instances.deprovision(caller, id, query);
  }

  @Get(INSTANCE)
  @Endpoint('fetchInstance', "Show a cluster's plan and parameters", { answer: Instance })
  fetch(
    @Caller() caller: Principal,
    @InstanceId() id: string,
    @Query({ schema: HintsQuery }) _hints: HintsQuery,
  ): Promise<Instance> {
    return this.instances.fetch(caller, id);
  }

  @Get(`${INSTANCE}/last_operation`)
  @Endpoint('getLastOperation', 'Show how far a request has got', { answer: BrokerOperation })
  lastOperation(
    @Caller() caller: Principal,
    @InstanceId() id: string,
    @Query({ schema: LastOperationQuery }) { operation }: LastOperationQuery,
  ): Promise<BrokerOperation> {
    return this.instances.lastOperation(caller, id, operation);
  }

  @Put(BINDING)
  @Endpoint('bindInstance', 'Issue a kubeconfig', { status: 201, answer: Binding, also: { 200: Binding } })
  async bind(
    @Caller() caller: Principal,
    @InstanceId() instanceId: string,
    @BindingId() id: string,
    @Body({ schema: BindRequest }) request: BindRequest,
    @Query({ schema: HintsQuery }) _hints: HintsQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Binding> {
    const { binding, isNew } = await this.bindings.bind(caller, instanceId, id, request);
    reply.status(isNew ? HttpStatus.CREATED : HttpStatus.OK);
    return binding;
  }

  @Delete(BINDING)
  @Endpoint('unbindInstance', 'Forget a binding', {
    answer: InstanceAnswer,
    description: 'Its kubeconfig works until it expires.',
  })
  async unbind(
    @Caller() caller: Principal,
    @InstanceId() instanceId: string,
    @BindingId() id: string,
    @Query({ schema: UnbindQuery }) query: UnbindQuery,
  ): Promise<InstanceAnswer> {
    await this.bindings.unbind(caller, instanceId, id, query);
    return {};
  }
}
