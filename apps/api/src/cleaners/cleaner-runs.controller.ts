import { CleanerRun, CleanerRunInput, CleanerRunList, IdInput, PageQuery, type Principal } from '@app/contract';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { CleanerRunsService, WAIT_SECONDS } from './cleaner-runs.service.js';

@Controller('v1/admin/clusters/:id/cleaner-runs')
@Access('admin')
export class CleanerRunsController {
  constructor(private readonly runs: CleanerRunsService) {}

  @Post()
  @Endpoint('runCleaner', 'Run a Cleaner in a cluster now', {
    description: `The answer is 200 when the run has ended, even if it failed. The answer is 202 if the run takes over ${WAIT_SECONDS} seconds, if a hold or pause makes it wait, or if the request has an Idempotency-Key; \`Location\` then says where to follow it.`,
    answer: CleanerRun,
    also: { 202: CleanerRun },
    problems: { 409: '`invalid_state`' },
  })
  async run(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: CleanerRunInput }) input: CleanerRunInput,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CleanerRun> {
    const run = await this.runs.run(caller, id, input);
    reply.status(run.finishedAt ? 200 : 202).header('location', `/v1/admin/clusters/${id}/cleaner-runs/${run.id}`);
    return run;
  }

  @Get()
  @Endpoint('listCleanerRuns', "List a cluster's Cleaner runs", { answer: CleanerRunList })
  list(@IdParam() id: string, @Query({ schema: PageQuery }) query: PageQuery): Promise<CleanerRunList> {
    return this.runs.list(id, query);
  }

  @Get(':runId')
  @Endpoint('getCleanerRun', 'Show a Cleaner run', { answer: CleanerRun })
  get(@IdParam() id: string, @Param('runId', { schema: IdInput }) runId: string): Promise<CleanerRun> {
    return this.runs.get(id, runId);
  }
}
