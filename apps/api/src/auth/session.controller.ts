import { Controller, Delete, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Endpoint } from '../http/index.js';
import { HoldsSecret } from '../idempotency/holds-secret.js';
import { Access } from './access.js';
import { BoardSessions } from './board-sessions.js';

@Controller('v1')
export class SessionController {
  constructor(private readonly sessions: BoardSessions) {}

  @Post('session')
  @Access('operator')
  @HoldsSecret()
  @Endpoint('startSession', 'Trade the token for a cookie that opens Bull Board', {
    description: 'The cookie works under `/admin/queues` alone, for 8 hours at most, and ends with its token.',
  })
  async start(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    reply.header('set-cookie', await this.sessions.start(request));
  }

  @Delete('session')
  @Access('viewer')
  @Endpoint('endSession', "End the token's Bull Board sessions")
  async end(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply): Promise<void> {
    reply.header('set-cookie', await this.sessions.end(request));
  }
}
