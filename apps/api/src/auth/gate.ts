import { DomainError, hasRole } from '@app/commands';
import type { Principal } from '@app/contract';
import fastifyCookie from '@fastify/cookie';
import { Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { isForBroker } from '../http/broker-errors.js';
import { sendProblem } from '../http/problem.filter.js';
import { Authenticator } from './authenticator.js';
import { BoardSessions } from './board-sessions.js';
import { basicPasswordOf, bearerTokenOf, namedTenantOf } from './credentials.js';

/** Swagger UI adds these routes itself, with no way to declare their access. */
const DOCUMENTATION = /^\/(docs(\/|$)|openapi\.json$)/;

/**
 * Decides who may use each route. It is a Fastify hook, not a Nest guard, so that it also covers the routes of plugins
 * and runs before a body is read. It goes by the matched route, since the raw URL may be percent-encoded.
 */
@Injectable()
export class Gate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly sessions: BoardSessions,
  ) {}

  install(fastify: FastifyInstance): void {
    // Only the board has a cookie, so no hook parses them for every request.
    fastify.register(fastifyCookie, { hook: false });
    fastify.decorateRequest('principal');
    fastify.addHook('onRequest', (request, reply, done) => {
      this.admit(request, reply).then(
        () => done(),
        (error: unknown) => sendProblem(reply, error),
      );
    });
  }

  private async admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { config, url = '' } = request.routeOptions;
    if (request.is404 || config.access === 'open' || DOCUMENTATION.test(url)) return;

    const caller = config.access === 'board' ? await this.boardCaller(request, reply) : await this.bearer(request);
    request.principal = caller;
    if (!config.access) throw DomainError.forbidden('This route declares no access, so nobody may use it.');
    const least = config.access === 'board' ? 'operator' : config.access;
    if (hasRole(caller, least)) return;
    const advice = caller.grants ? ' Your role depends on the tenant that the header Shootkeeper-Tenant names.' : '';
    throw DomainError.forbidden(`This needs the role ${least}, and the token has ${caller.role}.${advice}`);
  }

  private bearer(request: FastifyRequest): Promise<Principal> {
    // Platforms send a broker's token as a Basic password.
    const password = isForBroker(request) ? basicPasswordOf(request) : undefined;
    return this.authenticator.authenticate(password ?? bearerTokenOf(request), namedTenantOf(request));
  }

  private async boardCaller(request: FastifyRequest, reply: FastifyReply): Promise<Principal> {
    // A browser sends a remembered password along with any site's request.
    const fromElsewhere = /^(cross|same)-site$/.test(request.headers['sec-fetch-site'] ?? '');
    if (fromElsewhere && !['GET', 'HEAD'].includes(request.method)) {
      throw DomainError.forbidden('Another site may not send commands to the board.');
    }
    try {
      const password = basicPasswordOf(request);
      return (
        (await this.sessions.callerOf(request)) ??
        (password === undefined ? await this.bearer(request) : await this.authenticator.authenticate(password, null))
      );
    } catch (error) {
      reply.header(
        'www-authenticate',
        'Basic realm="shootkeeper: give the token of an operator or an admin as the password", charset="UTF-8"',
      );
      throw error;
    }
  }
}
