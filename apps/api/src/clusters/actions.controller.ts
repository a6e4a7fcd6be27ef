import { Cluster as ClusterView, Kubeconfig, KubeconfigRequest, type Principal } from '@app/contract';
import { type Change, type Cluster, type Moment, requestPower, requestRestore, requestRetry } from '@app/lifecycle';
import { Body, Controller, Post } from '@nestjs/common';
import { Access, Caller, HoldsSecret } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { ClusterAccess } from './cluster-access.js';
import { KubeconfigService } from './kubeconfig.service.js';
import { clusterView } from './views.js';

const ACCEPTED = { status: 202, answer: ClusterView, problems: { 409: '`invalid_state`' } };

@Controller('v1/clusters/:id')
@Access('provisioner')
export class ActionsController {
  constructor(
    private readonly access: ClusterAccess,
    private readonly kubeconfigs: KubeconfigService,
  ) {}

  @Post('hibernate')
  @Endpoint('hibernateCluster', 'Hibernate a cluster', ACCEPTED)
  hibernate(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.request(caller, id, (cluster, actor, moment) => requestPower(cluster, 'hibernate', actor, moment));
  }

  @Post('wake')
  @Endpoint('wakeCluster', 'Wake a hibernated cluster', ACCEPTED)
  wake(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.request(caller, id, (cluster, actor, moment) => requestPower(cluster, 'wake', actor, moment));
  }

  @Post('retry')
  @Endpoint('retryCluster', 'Retry what a failed cluster failed at', ACCEPTED)
  retry(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    return this.request(caller, id, requestRetry);
  }

  @Post('restore')
  @Endpoint('restoreCluster', 'Call off a deletion that has not gone to the garden', {
    ...ACCEPTED,
    description: "A hold outlasts a provisioner's restore, and stops the next deletion.",
    problems: { 409: '`invalid_state`, `not_restorable`' },
  })
  restore(@Caller() caller: Principal, @IdParam() id: string): Promise<ClusterView> {
    const byAdmin = caller.role === 'admin';
    return this.request(caller, id, (cluster, actor, moment) => requestRestore(cluster, actor, moment, { byAdmin }));
  }

  @Post('kubeconfig')
  @HoldsSecret()
  @Endpoint('issueKubeconfig', 'Get a short-lived kubeconfig', { answer: Kubeconfig, problems: ACCEPTED.problems })
  kubeconfig(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: KubeconfigRequest }) request: KubeconfigRequest,
  ): Promise<Kubeconfig> {
    return this.kubeconfigs.issue(caller, id, request);
  }

  private async request(
    caller: Principal,
    id: string,
    rule: (cluster: Cluster, actor: string, moment: Moment) => Change,
  ): Promise<ClusterView> {
    return clusterView(
      await this.access.change(caller, id, ({ cluster, moment }) => rule(cluster, caller.name, moment)),
    );
  }
}
