import { ClusterCommands } from '@app/commands';
import {
  Adoption,
  AdoptionResult,
  Cluster,
  OptionalReason,
  type Principal,
  UnmanagedList,
  UnmanagedQuery,
} from '@app/contract';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { ClusterViews } from '../clusters/cluster-views.js';
import { Endpoint, IdParam } from '../http/index.js';
import { BatchKey } from '../idempotency/batches.js';
import { AdoptionService } from './adoption.service.js';
import { UnmanagedService } from './unmanaged.service.js';

@Controller('v1/admin')
@Access('admin')
export class AdoptionController {
  constructor(
    private readonly views: ClusterViews,
    private readonly adoptions: AdoptionService,
    private readonly unmanaged: UnmanagedService,
    private readonly commands: ClusterCommands,
  ) {}

  @Get('unmanaged')
  @Endpoint('listUnmanaged', 'List the Shoots that no cluster owns', { answer: UnmanagedList })
  list(@Query({ schema: UnmanagedQuery }) query: UnmanagedQuery): Promise<UnmanagedList> {
    return this.unmanaged.list(query);
  }

  @Post('adoptions')
  @Endpoint('adopt', 'Adopt existing Shoots', { answer: AdoptionResult })
  adopt(
    @Caller() caller: Principal,
    @Body({ schema: Adoption }) request: Adoption,
    @BatchKey() key: BatchKey,
  ): Promise<AdoptionResult> {
    return this.adoptions.adopt(caller, request, key);
  }

  @Post('clusters/:id/release')
  @Endpoint('releaseCluster', 'Stop managing a cluster, and leave its Shoot', {
    status: 202,
    answer: Cluster,
    description:
      'A worker then removes the finalizer and labels of shootkeeper from the Shoot, and undoes what retention had changed.',
    problems: { 409: '`invalid_state`, `too_late`' },
  })
  release(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: OptionalReason }) request: OptionalReason,
  ): Promise<Cluster> {
    return this.views.one(caller, this.commands.release(caller, id, request));
  }
}
