import type { CanActivate, ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../http/index.js';

const REQUEST_IDENTITY = 'x-broker-api-request-identity';

/** Handles the headers of every request to the broker. Minor versions of its API only add, so any 2.x is served. */
export class BrokerHeadersGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const { headers } = context.switchToHttp().getRequest<FastifyRequest>();
    const reply = context.switchToHttp().getResponse<FastifyReply>().header('cache-control', 'no-store');
    if (headers[REQUEST_IDENTITY]) reply.header(REQUEST_IDENTITY, headers[REQUEST_IDENTITY]);

    const version = headers['x-broker-api-version'];
    const advice = 'Send the header "X-Broker-API-Version: 2.17".';
    if (version === undefined) throw new Problem(400, 'version_missing', advice);
    if (!/^2\.\d+$/.test(String(version)))
      throw new Problem(412, 'version_unsupported', `This broker speaks version 2. ${advice}`);
    return true;
  }
}
