import { ClusterCommands } from '@app/commands';
import {
  Cluster as ClusterView,
  ClusterList,
  ClusterPatch,
  ClusterPreview,
  ClusterQuery,
  CreateClusterRequest,
  DeleteClusterQuery,
  DryRunQuery,
  OperationList,
  OptionalReason,
  PageQuery,
  type Principal,
  TransitionList,
  UpdateClusterQuery,
} from '@app/contract';
import type { Cluster } from '@app/lifecycle';
import { Body, Controller, Delete, Get, Patch, Post, Query, Res } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Access, Caller } from '../auth/index.js';
import { AnswersJsonText, Endpoint, IdParam, type JsonText } from '../http/index.js';
import { ClusterReader } from './cluster-reader.js';
import { etagOf, IfMatch } from './etag.js';
import { ListingService } from './listing.service.js';
import { ClusterViews } from './cluster-views.js';

const IF_MATCH = {
  name: 'if-match',
  required: false,
  description: "The cluster's ETag, which covers only what a PATCH can change.",
};

@Controller('v1/clusters')
@Access('viewer')
export class ClustersController {
  constructor(
    private readonly views: ClusterViews,
    private readonly commands: ClusterCommands,
    private readonly reader: ClusterReader,
    private readonly listing: ListingService,
  ) {}

  @Post()
  @Access('provisioner')
  @Endpoint('createCluster', 'Create a cluster', {
    status: 202,
    answer: ClusterView,
    also: { 200: ClusterView },
    description: 'With `dryRun`, the garden is asked, nothing is stored, and the answer is 200.',
    problems: { 409: '`name_taken`, `name_leaking`, `external_id_taken`' },
  })
  async create(
    @Caller() caller: Principal,
    @Body({ schema: CreateClusterRequest }) request: CreateClusterRequest,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ClusterView> {
    const cluster = await this.commands.create(caller, request, { dryRun });
    if (dryRun) reply.status(200);
    else reply.header('location', `/v1/clusters/${cluster.id}`);
    return this.tagged(caller, reply, cluster);
  }

  @Get()
  @AnswersJsonText()
  @Endpoint('listClusters', 'List clusters', { answer: ClusterList })
  list(
    @Caller() caller: Principal,
    @Query({ schema: ClusterQuery }) query: ClusterQuery,
  ): Promise<JsonText<ClusterList>> {
    return this.listing.clusters(caller, query);
  }

  @Get(':id')
  @Endpoint('getCluster', 'Show a cluster', { answer: ClusterView })
  async get(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ClusterView> {
    return this.tagged(caller, reply, await this.reader.get(caller, id));
  }

  @Patch(':id')
  @Access('provisioner')
  @ApiHeader(IF_MATCH)
  @Endpoint('updateCluster', 'Change a cluster', {
    status: 202,
    answer: ClusterView,
    also: { 200: ClusterPreview },
    description:
      'Only what changed is written to the Shoot. During a deletion only `policy` can change. With `dryRun`, the garden is asked, nothing is stored, and the answer is 200 with `changes`.',
    problems: { 409: '`invalid_state`', 412: '`stale`' },
  })
  async update(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: ClusterPatch }) patch: ClusterPatch,
    @Query({ schema: UpdateClusterQuery }) { dryRun, override }: UpdateClusterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
    @IfMatch() revisions?: string[],
  ): Promise<ClusterView | ClusterPreview> {
    const options = { revisions, override };
    if (!dryRun) return this.tagged(caller, reply, await this.commands.update(caller, id, patch, options));
    const { cluster, changes } = await this.commands.preview(caller, id, patch, options);
    reply.status(200);
    return { ...(await this.views.one(caller, cluster)), changes };
  }

  @Delete(':id')
  @Access('provisioner')
  @ApiHeader(IF_MATCH)
  @Endpoint('deleteCluster', 'Delete a cluster', {
    status: 202,
    answer: ClusterView,
    description:
      'The request is safe to repeat, even after the cluster is deleted. A repeat can only shorten the grace period. Send a long reason in the body, since it may not fit in a URL.',
    problems: { 409: '`deletion_protected`, or `invalid_state` for a released cluster', 412: '`stale`' },
  })
  delete(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Query({ schema: DeleteClusterQuery }) query: DeleteClusterQuery,
    @Body({ schema: OptionalReason }) body: OptionalReason,
    @IfMatch() revisions?: string[],
  ): Promise<ClusterView> {
    return this.views.one(caller, this.commands.delete(caller, id, { ...query, ...body }, { revisions }));
  }

  @Get(':id/transitions')
  @Endpoint('listTransitions', "List a cluster's history", { answer: TransitionList })
  transitions(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<TransitionList> {
    return this.listing.transitions(caller, id, query);
  }

  @Get(':id/operations')
  @Endpoint('listOperations', "List a cluster's operations", { answer: OperationList })
  operations(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<OperationList> {
    return this.listing.operations(caller, id, query);
  }

  private tagged(caller: Principal, reply: FastifyReply, cluster: Cluster): Promise<ClusterView> {
    reply.header('etag', etagOf(cluster));
    return this.views.one(caller, cluster);
  }
}
