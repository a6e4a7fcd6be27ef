import { ClusterCommands } from '@app/commands';
import { Cluster as ClusterView, Kubeconfig, KubeconfigRequest, type Principal } from '@app/contract';
import { Body, Controller, Post } from '@nestjs/common';
import { Access, Caller, HoldsSecret } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { clusterView } from './views.js';

const ACCEPTED = { status: 202, answer: ClusterView, problems: { 409: '`invalid_state`' } };

@Controller('v1/clusters/:id')
@Access('provisioner')
export class ActionsController {
  constructor(private readonly commands: ClusterCommands) {}

  @Post('hibernate')
  @Endpoint('hibernateCluster', 'Hibernate a cluster', ACCEPTED)
  hibernate(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.commands.power(caller, id, 'hibernate').then(clusterView);
  }

  @Post('wake')
  @Endpoint('wakeCluster', 'Wake a hibernated cluster', ACCEPTED)
  wake(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.commands.power(caller, id, 'wake').then(clusterView);
  }

  @Post('retry')
  @Endpoint('retryCluster', 'Retry what a failed cluster failed at', ACCEPTED)
  retry(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.commands.retry(caller, id).then(clusterView);
  }

  @Post('restore')
  @Endpoint('restoreCluster', 'Call off a deletion that has not gone to the garden', {
    ...ACCEPTED,
    description: "A hold outlasts a provisioner's restore, and stops the next deletion.",
    problems: { 409: '`invalid_state`, `not_restorable`' },
  })
  restore(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.commands.restore(caller, id).then(clusterView);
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
