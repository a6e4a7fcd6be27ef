import { Leak, LeakList, LeakQuery, OptionalReason, type Principal, ResolvedLeak } from '@app/contract';
import { Body, Controller, Get, Post, Query, Req, Res } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Access, Caller, Open, WholeFleet } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { LeaksService } from './leaks.service.js';
import { TeardownService } from './teardown.service.js';

@Controller('v1/admin/leaks')
@Access('operator')
export class LeaksController {
  constructor(
    private readonly leaks: LeaksService,
    private readonly teardown: TeardownService,
  ) {}

  @Get()
  @WholeFleet()
  @Endpoint('listLeaks', 'List what deletions may have left in the cloud', { answer: LeakList })
  list(@Query({ schema: LeakQuery }) query: LeakQuery): Promise<LeakList> {
    return this.leaks.list(query);
  }

  @Get(':id')
  @WholeFleet()
  @Endpoint('getLeak', 'Show a leak report', { answer: Leak })
  get(@IdParam() id: string): Promise<Leak> {
    return this.leaks.get(id);
  }

  @Post(':id/check')
  @Endpoint('checkLeak', 'Look into the cloud account now', {
    status: 202,
    answer: Leak,
    description: 'The check has ended when `cloud.checkedAt` changes.',
    problems: { 409: '`no_cloud_account`' },
  })
  check(@IdParam() id: string): Promise<Leak> {
    return this.leaks.check(id);
  }

  @Get(':id/teardown')
  @WholeFleet()
  @ApiResponse({ status: 200, content: { 'text/plain': { schema: { type: 'string' } } } })
  @Endpoint('getTeardownScript', 'Get a shell script that removes what is left', {
    status: 200,
    description: 'A person reviews and runs it. shootkeeper itself never deletes anything in a cloud.',
    problems: { 409: '`has_successor`, `no_cloud_account` or `not_checked`' },
  })
  async script(@IdParam() id: string, @Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const script = await this.teardown.script(id, `${request.protocol}://${request.host}`);
    await reply.type('text/plain; charset=utf-8').send(script);
  }

  @Post(':id/clearance')
  @Open()
  @Endpoint('clearTeardown', 'Ask whether a teardown script may go on', {
    description:
      "The script asks before each step. This needs no token, so that a saved script holds none: the report's id cannot be guessed.",
    problems: { 409: '`has_successor`' },
  })
  clear(@IdParam() id: string): Promise<void> {
    return this.teardown.clear(id);
  }

  @Post(':id/resolve')
  @Endpoint('resolveLeak', 'Mark a leak as cleaned up', { answer: ResolvedLeak })
  resolve(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: OptionalReason }) { reason }: OptionalReason,
  ): Promise<ResolvedLeak> {
    return this.leaks.resolve(caller, id, reason);
  }
}
