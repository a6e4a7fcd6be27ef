import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { DomainError } from '@app/commands';
import { DocumentError } from '@app/contract';
import { GardenError } from '@app/gardener';
import { isDatabaseUnavailable } from '@app/store';
import { describeError, log } from '@app/telemetry';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { brokerErrorOf, isForBroker } from './broker-errors.js';
import { Problem } from './problem.js';

const CONTENT_TYPE = 'application/problem+json; charset=utf-8';
const RETRY_AFTER_SECONDS = 2;

/** Refusals that Fastify, Nest or Node make before our code runs. */
const GENERIC: Record<number, [code: string, detail?: string]> = {
  400: ['unreadable'],
  404: ['not_found', 'There is no such route. /docs lists the routes and their methods.'],
  408: ['request_timeout', 'The request did not arrive in time. Send it again.'],
  413: ['too_large', 'The body is over 1 MiB. Send less at once.'],
  415: ['unsupported_media_type', 'Send the body with Content-Type: application/json or application/yaml.'],
  431: ['headers_too_large', 'The URL and headers together are too long.'],
};

function generic(status: number, message: string): Problem {
  const name = (STATUS_CODES[status] ?? 'refused').toLowerCase().replace(/\W+/g, '_');
  const [code, detail = message] = GENERIC[status] ?? [name];
  return new Problem(status, code, detail);
}

function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof DomainError) return Problem.of(error);
  if (error instanceof DocumentError) {
    if (error.path !== undefined) return Problem.of(DomainError.invalidField(error.path, error.reason));
    return new Problem(400, 'unreadable', `Cannot read the body: ${error.message}.`, { line: error.line });
  }
  if (error instanceof HttpException && error.getStatus() !== 500) return generic(error.getStatus(), error.message);
  if (error instanceof GardenError) {
    const passing = error.kind === 'unavailable';
    return new Problem(passing ? 503 : 502, passing ? 'garden_unavailable' : 'garden_refused', describeError(error));
  }
  if (isDatabaseUnavailable(error)) {
    log.warn({ cause: describeError(error) }, 'PostgreSQL is unavailable');
    const advice = 'Try again; a POST with an Idempotency-Key is safe to repeat.';
    return new Problem(503, 'database_unavailable', `PostgreSQL cannot be reached, or is busy. ${advice}`);
  }
  log.error({ error }, 'A request failed');
  return new Problem(500, 'internal', 'shootkeeper failed. Its log has the cause under this requestId.');
}

/** A message that quotes the caller's text may cut an emoji in half, which strict JSON readers refuse. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = toProblem(error);
  if (reply.raw.headersSent) return void reply.raw.destroy();
  if (problem.status === 503 && !reply.hasHeader('retry-after')) reply.header('retry-after', RETRY_AFTER_SECONDS);
  if (problem.status === 401 && !reply.hasHeader('www-authenticate')) {
    reply.header('www-authenticate', isForBroker(reply.request) ? 'Basic realm="shootkeeper"' : 'Bearer');
  }
  const { status, body, type } = isForBroker(reply.request)
    ? { ...brokerErrorOf(problem), type: 'application/json; charset=utf-8' }
    : { status: problem.status, body: problem.toDetails(reply.request.id), type: CONTENT_TYPE };
  void reply.header('x-request-id', reply.request.id).type(type).status(status).send(JSON.stringify(body, wellFormed));
}

/** Answers a URL that the router cannot decode. */
export function refuseBadUrl(_error: unknown, _request: unknown, reply: FastifyReply): void {
  sendProblem(reply, new Problem(400, 'unreadable', 'Cannot read the URL. Percent-encode it as UTF-8.'));
}

/** Answers what is not HTTP at all. There is no request yet, only a socket. */
export function refuseBadHttp(error: { code?: string }, socket: Socket): void {
  if (!socket.writable || error.code === 'ECONNRESET') return void socket.destroy();
  const status = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 }[error.code ?? ''] ?? 400;
  const problem = generic(status, 'Cannot read the request: its URL or a header breaks the rules of HTTP.');
  const body = JSON.stringify(problem.toDetails(randomUUID()));
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    `Content-Type: ${CONTENT_TYPE}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}
