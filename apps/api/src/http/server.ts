import { randomUUID } from 'node:crypto';
import type { IncomingMessage, Server } from 'node:http';
import { LIMITS } from '@app/contract';
import { log, withLogContext } from '@app/telemetry';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { acceptJsonAndYaml } from './bodies.js';
import { refuseBadHttp, refuseBadUrl } from './problem.filter.js';

const DRAIN_MS = 20_000;

/** The caller's own id is kept if it is safe to log and to send back. */
function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:=+/@-]{1,128}$/.test(given) ? given : randomUUID();
}

function logAnswer(request: FastifyRequest, reply: FastifyReply): void {
  const { statusCode: status } = reply;
  const routine = status < 400 && (request.method === 'GET' || request.method === 'HEAD');
  // The query is left out: it is the caller's text, and people put tokens there by mistake.
  const path = request.url.split('?', 1)[0]?.slice(0, 300);
  const actor = request.principal?.name;
  const fields = {
    requestId: request.id,
    method: request.method,
    path,
    status,
    actor,
    ms: Math.round(reply.elapsedTime),
  };
  log[routine ? 'debug' : 'info'](fields, 'Answered a request');
}

export function createServer(): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: 60_000,
    // Requests that are already on their way are served: PostgreSQL is closed last.
    return503OnClosing: false,
    genReqId: requestIdOf,
    frameworkErrors: refuseBadUrl,
    clientErrorHandler: refuseBadHttp,
    routerOptions: { maxParamLength: 16_384 },
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  acceptJsonAndYaml(fastify);
  fastify.addHook('onRequest', (request, reply, done) => {
    // On the raw response, so that a stream that takes it over has them too.
    reply.raw.setHeader('x-request-id', request.id).setHeader('x-content-type-options', 'nosniff');
    if (request.url.startsWith('/v1/')) reply.raw.setHeader('cache-control', 'no-store');
    withLogContext({ requestId: request.id }, done);
  });
  fastify.addHook('onResponse', (request, reply, done) => {
    logAnswer(request, reply);
    done();
  });
  return adapter;
}

/** Lets requests under way finish while `close` runs, but no kept-alive or stalled connection hold it up. */
export async function drain(server: Server, close: () => Promise<void>): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  try {
    await close();
  } finally {
    clearInterval(idle);
    clearTimeout(deadline);
  }
}
