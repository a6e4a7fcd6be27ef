import { ClusterCommands } from '@app/commands';
import { MovedCluster, MoveRequest, type Principal } from '@app/contract';
import { Body, Controller, Post } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { ClusterViews } from './cluster-views.js';

@Controller('v1/admin/clusters/:id/move')
@Access('admin')
export class MoveController {
  constructor(
    private readonly commands: ClusterCommands,
    private readonly views: ClusterViews,
  ) {}

  @Post()
  @Endpoint('moveCluster', 'Give a cluster to another tenant or plan', {
    answer: MovedCluster,
    description:
      "It keeps its id, namespace, history, protection and expiry, and the old tenant can reach nothing of it afterwards. If the Shoot has to change, the cluster's `operation` follows that.",
    problems: { 403: '`not_entitled`', 409: '`quota_exceeded`, `external_id_taken`, `invalid_state`' },
  })
  async move(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: MoveRequest }) { dryRun, ...request }: MoveRequest,
  ): Promise<MovedCluster> {
    const { cluster, changes } = await this.commands.move(caller, id, request, { dryRun });
    return { ...(await this.views.one(caller, cluster)), changes };
  }
}
