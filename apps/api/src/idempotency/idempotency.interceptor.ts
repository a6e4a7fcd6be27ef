import { restartingAfterWaits } from '@app/commands';
import { Database, IdempotencyRepository } from '@app/store';
import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { AlreadyAnswered, IS_BATCH } from './batches.js';
import { HOLDS_SECRET } from './holds-secret.js';
import { earlierAnswer, type KeyedRequest, keyedRequestOf } from './keyed-request.js';

interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: unknown;
}

type Handle = () => unknown;

const KEPT_HEADERS = ['location', 'etag'];

/**
 * Runs a POST that has an `Idempotency-Key` in one transaction with the key and the answer, so that after any crash
 * either all three are stored or none. A refusal rolls back, and leaves the key free. A batch does so part by part.
 */
@Injectable()
export class IdempotencyInterceptor implements NestInterceptor {
  constructor(
    private readonly db: Database,
    private readonly keys: IdempotencyRepository,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    if (Reflect.getMetadata(HOLDS_SECRET, context.getHandler())) return next.handle();
    const keyed = keyedRequestOf(context.switchToHttp().getRequest<FastifyRequest>());
    if (!keyed) return next.handle();

    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const handle: Handle = () => lastValueFrom(next.handle());
    const isBatch = Reflect.hasMetadata(IS_BATCH, context.getHandler());
    if (isBatch) return from(this.batchOnce(keyed, reply, handle));
    return from(restartingAfterWaits(() => this.once(keyed, reply, handle)));
  }

  private once(keyed: KeyedRequest, reply: FastifyReply, handle: Handle): Promise<unknown> {
    return this.db.transaction(async () => {
      const earlier = earlierAnswer(keyed, await this.keys.claim(keyed.id, keyed.fingerprint));
      if (earlier !== null) return replay(earlier, reply);

      const body: unknown = await handle();
      const kept = KEPT_HEADERS.filter((name) => reply.hasHeader(name));
      const headers = Object.fromEntries(kept.map((name) => [name, String(reply.getHeader(name))]));
      const answer: Answer = { status: reply.statusCode, headers, body };
      await this.keys.saveAnswer(keyed.id, JSON.stringify(answer));
      return body;
    });
  }

  private async batchOnce(keyed: KeyedRequest, reply: FastifyReply, handle: Handle): Promise<unknown> {
    const earlier = earlierAnswer(keyed, await this.keys.find(keyed.id));
    if (earlier !== null) return replay(earlier, reply);
    try {
      const body: unknown = await handle();
      return await this.once(keyed, reply, () => this.keys.dropParts(keyed.id).then(() => body));
    } catch (error) {
      if (error instanceof AlreadyAnswered) return replay(error.answer, reply);
      throw error;
    }
  }
}

function replay(answer: string, reply: FastifyReply): unknown {
  const { status, headers, body } = JSON.parse(answer) as Answer;
  reply.status(status).headers({ ...headers, 'idempotent-replayed': 'true' });
  return body;
}
