import { WorkerSettings } from '@app/config';
import { hashOf, isDatabaseUnavailable, TokenRepository } from '@app/store';
import { type CanActivate, type ExecutionContext, HttpException, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Lets in any stored token that has not ended, and the first admin's if this worker was given it. OIDC is the api's alone. */
@Injectable()
export class TokenGuard implements CanActivate {
  constructor(
    private readonly settings: WorkerSettings,
    private readonly tokens: TokenRepository,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const http = context.switchToHttp();
    const token = /^Bearer +(\S+)$/i.exec(http.getRequest<FastifyRequest>().headers.authorization ?? '')?.[1];
    if (token !== undefined && (await this.isKnown(hashOf(token)))) return true;
    http.getResponse<FastifyReply>().header('www-authenticate', 'Bearer');
    throw refusal(401, 'unauthenticated', 'Send a token that shootkeeper issued, as "Authorization: Bearer <token>".');
  }

  /** Hashes are compared, so the time that takes says nothing about a token. */
  private async isKnown(hash: string): Promise<boolean> {
    const { adminToken } = this.settings;
    if (adminToken !== null && hash === hashOf(adminToken)) return true;
    try {
      return (await this.tokens.usableAmong([hash])).has(hash);
    } catch (error) {
      if (!isDatabaseUnavailable(error)) throw error;
      throw refusal(503, 'database_unavailable', 'PostgreSQL cannot be reached to check the token. Try again.');
    }
  }
}

function refusal(status: number, code: string, detail: string): HttpException {
  return new HttpException({ status, code, detail }, status);
}
