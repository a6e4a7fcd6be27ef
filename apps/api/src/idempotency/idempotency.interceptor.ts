import { hash } from 'node:crypto';
import { canonicalJson, isObject } from '@app/lifecycle';
import { Database, IdempotencyRepository, type ScopedKey } from '@app/store';
import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { Problem } from '../http/index.js';
import { HOLDS_SECRET } from './holds-secret.js';

interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: unknown;
}

const KEPT_HEADERS = ['location', 'etag'];

/** The same request has the same fingerprint as JSON or YAML, and whatever the order of its keys. */
function fingerprintOf({ routeOptions, params, query, body }: FastifyRequest): string {
  return hash('sha256', canonicalJson([routeOptions.url, params, query, body ?? {}]));
}

/** A dry run stores nothing, so its key stays free for the real request. */
function isDryRun({ query, body }: FastifyRequest): boolean {
  return (isObject(query) && query.dryRun === 'true') || (isObject(body) && body.dryRun === true);
}

/**
 * Runs a POST that has an `Idempotency-Key` in one transaction with the key and the answer, so that after any crash
 * either all three are stored or none. A refusal rolls back, and leaves the key free.
 */
@Injectable()
export class IdempotencyInterceptor implements NestInterceptor {
  constructor(
    private readonly db: Database,
    private readonly keys: IdempotencyRepository,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const { method, principal, headers } = request;
    const key = headers['idempotency-key'];
    if (method !== 'POST' || key === undefined || !principal) return next.handle();
    if (Reflect.getMetadata(HOLDS_SECRET, context.getHandler()) || isDryRun(request)) return next.handle();
    if (typeof key !== 'string' || !/^[\x20-\x7e]{1,255}$/.test(key)) {
      throw Problem.invalidField('Idempotency-Key', 'must be 1 to 255 printable ASCII characters, such as a UUID');
    }

    const id = { role: principal.role, tenant: principal.tenant ?? '', key };
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    return from(this.db.transaction(() => this.once(id, fingerprintOf(request), reply, next)));
  }

  private async once(id: ScopedKey, fingerprint: string, reply: FastifyReply, next: CallHandler): Promise<unknown> {
    const first = await this.keys.claim(id, fingerprint);
    if (first) {
      if (first.fingerprint !== fingerprint || first.answer === null) throw reused();
      const { status, headers, body } = JSON.parse(first.answer) as Answer;
      reply.status(status).headers({ ...headers, 'idempotent-replayed': 'true' });
      return body;
    }

    const body: unknown = await lastValueFrom(next.handle());
    const kept = KEPT_HEADERS.filter((name) => reply.hasHeader(name));
    const headers = Object.fromEntries(kept.map((name) => [name, String(reply.getHeader(name))]));
    await this.keys.saveAnswer(id, JSON.stringify({ status: reply.statusCode, headers, body } satisfies Answer));
    return body;
  }
}

function reused(): Problem {
  const detail = 'This Idempotency-Key was used for another request in the last 24 hours. Use a new key for each.';
  return new Problem(422, 'idempotency_key_reused', detail);
}
