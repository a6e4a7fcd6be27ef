import {
  PageQuery,
  type Principal,
  Rollout,
  RolloutClusterList,
  RolloutClusterQuery,
  RolloutList,
  RolloutPreview,
  RolloutQuery,
  RolloutRequest,
} from '@app/contract';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access, Caller, WholeFleet } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { LEAST_ROLE } from './allowed-orders.js';
import { RolloutPreviews } from './rollout-previews.js';
import { RolloutsService } from './rollouts.service.js';

const ORDER = { answer: Rollout, problems: { 409: '`invalid_state`: it has ended' } };

@Controller('v1/admin/rollouts')
@Access('admin')
export class RolloutsController {
  constructor(
    private readonly rollouts: RolloutsService,
    private readonly previews: RolloutPreviews,
  ) {}

  @Post()
  @Endpoint('startRollout', 'Change many clusters, a few at a time', {
    status: 201,
    answer: Rollout,
    also: { 200: RolloutPreview },
    description: 'The selection is fixed when it starts. A dry run answers 200, in pages by `limit` and `cursor`.',
  })
  async start(
    @Caller() caller: Principal,
    @Body({ schema: RolloutRequest }) request: RolloutRequest,
    @Query({ schema: PageQuery }) page: PageQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Rollout | RolloutPreview> {
    if (request.dryRun) {
      reply.status(200);
      return this.previews.of(caller, request, page);
    }
    const rollout = await this.rollouts.start(caller, request);
    reply.header('location', `/v1/admin/rollouts/${rollout.id}`);
    return rollout;
  }

  @Get()
  @WholeFleet()
  @Endpoint('listRollouts', 'List rollouts, newest first', { answer: RolloutList })
  list(@Caller() caller: Principal, @Query({ schema: RolloutQuery }) query: RolloutQuery): Promise<RolloutList> {
    return this.rollouts.list(caller, query);
  }

  @Get(':id')
  @WholeFleet()
  @Endpoint('getRollout', 'Read a rollout', { answer: Rollout })
  get(@Caller() caller: Principal, @IdParam() id: string): Promise<Rollout> {
    return this.rollouts.get(caller, id);
  }

  @Get(':id/clusters')
  @WholeFleet()
  @Endpoint('listRolloutClusters', "List a rollout's clusters, with where each stands", { answer: RolloutClusterList })
  clusters(
    @IdParam() id: string,
    @Query({ schema: RolloutClusterQuery }) query: RolloutClusterQuery,
  ): Promise<RolloutClusterList> {
    return this.rollouts.clusters(id, query);
  }

  @Post(':id/pause')
  @Access(LEAST_ROLE.pause)
  @Endpoint('pauseRollout', 'Change no more clusters until the rollout is resumed', ORDER)
  pause(@Caller() caller: Principal, @IdParam() id: string): Promise<Rollout> {
    return this.rollouts.order(caller, id, 'pause');
  }

  @Post(':id/resume')
  @Access(LEAST_ROLE.resume)
  @Endpoint('resumeRollout', 'Go on with a paused or halted rollout', {
    ...ORDER,
    description: 'After a halt, failures are counted from 0 again. Clusters that have failed are not tried again.',
  })
  resume(@Caller() caller: Principal, @IdParam() id: string): Promise<Rollout> {
    return this.rollouts.order(caller, id, 'resume');
  }

  @Post(':id/cancel')
  @Access(LEAST_ROLE.cancel)
  @Endpoint('cancelRollout', 'Skip the clusters that are still waiting', {
    ...ORDER,
    description: 'Nothing is undone, and changes under way run to their end.',
  })
  cancel(@Caller() caller: Principal, @IdParam() id: string): Promise<Rollout> {
    return this.rollouts.order(caller, id, 'cancel');
  }
}
