import { ClusterCommands } from '@app/commands';
import { Cluster as ClusterView, Kubeconfig, KubeconfigRequest, OperationRequest, type Principal } from '@app/contract';
import { Body, Controller, Post } from '@nestjs/common';
import { Access, Caller, HoldsSecret } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { ClusterViews } from './cluster-views.js';

const ACCEPTED = { status: 202, answer: ClusterView, problems: { 409: '`invalid_state`' } };

@Controller('v1/clusters/:id')
@Access('provisioner')
export class ActionsController {
  constructor(
    private readonly views: ClusterViews,
    private readonly commands: ClusterCommands,
  ) {}

  @Post('hibernate')
  @Endpoint('hibernateCluster', 'Hibernate a cluster', ACCEPTED)
  hibernate(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.views.one(caller, this.commands.power(caller, id, 'hibernate'));
  }

  @Post('wake')
  @Endpoint('wakeCluster', 'Wake a hibernated cluster', ACCEPTED)
  wake(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.views.one(caller, this.commands.power(caller, id, 'wake'));
  }

  @Post('retry')
  @Endpoint('retryCluster', 'Retry the operation that failed', ACCEPTED)
  retry(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.views.one(caller, this.commands.retry(caller, id));
  }

  @Post('operations')
  @Endpoint('runOperation', "Run one of Gardener's one-shot operations", {
    ...ACCEPTED,
    description: "It runs each time that it is asked for. The cluster's `operation`, of the type `update`, follows it.",
  })
  runOperation(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: OperationRequest }) request: OperationRequest,
  ): Promise<ClusterView> {
    return this.views.one(caller, this.commands.runOperation(caller, id, request));
  }

  @Post('restore')
  @Endpoint('restoreCluster', 'Restore a cluster whose DELETE has not gone to the garden', {
    ...ACCEPTED,
    description: "A hold outlasts a provisioner's restore, and stops the next deletion.",
    problems: { 409: '`invalid_state`, `not_restorable`' },
  })
  restore(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.views.one(caller, this.commands.restore(caller, id));
  }

  @Post('kubeconfig')
  @HoldsSecret()
  @Endpoint('issueKubeconfig', 'Get a short-lived kubeconfig', { answer: Kubeconfig, problems: ACCEPTED.problems })
  kubeconfig(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: KubeconfigRequest }) request: KubeconfigRequest,
  ): Promise<Kubeconfig> {
    return this.commands.kubeconfig(caller, id, request);
  }
}
