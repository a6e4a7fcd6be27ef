import { LIMITS } from '@app/contract';
import { currentRequester } from '@app/gardener';
import { type LargeTurn, type Leave, Turns, withLargeTurn } from '@app/turns';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { collectPiledUpGarbage } from './garbage.js';
import { unreadAnswers } from './unread.js';

declare module 'fastify' {
  interface FastifyRequest {
    largeTurn?: RequestTurn;
  }
}

/** A megabyte of JSON takes up to 25 MB once it is parsed. */
const LARGE_REQUESTS = { total: 6, perLane: 3 };
/** An answer of which the caller reads nothing for this long is dropped. */
const STALLED_MS = 60_000;

/** One request's turn for large work, which it asks for when it first needs it. */
class RequestTurn implements LargeTurn {
  private entering?: Promise<void>;
  private leave?: Leave;

  constructor(
    private readonly turns: Turns,
    private readonly response: FastifyReply['raw'],
  ) {}

  get maxBytes(): number | null {
    return this.leave ? null : LIMITS.largeBytes;
  }

  take(): Promise<void> {
    return (this.entering ??= this.enter());
  }

  end(): void {
    this.leave?.();
    this.leave = this.entering = undefined;
  }

  private async enter(): Promise<void> {
    const { tenant = '', hungUp } = currentRequester();
    this.leave = await this.turns.enter(tenant);
    if (this.response.closed) this.leave();
    else this.response.once('close', this.leave);
    hungUp?.throwIfAborted();
    collectPiledUpGarbage();
  }
}

/**
 * Keeps memory bounded however many callers come at once. A request with a large body waits for a turn before the body is
 * read, and one that meets a large cluster waits then. Install it after `shareFairly`, which names the tenant.
 */
export function boundMemory(fastify: FastifyInstance): void {
  const turns = new Turns(LARGE_REQUESTS);
  fastify.decorateRequest('largeTurn');

  fastify.addHook('onRequest', (request, reply, done) => {
    const turn = new RequestTurn(turns, reply.raw);
    request.largeTurn = turn;
    const { 'content-length': length = 0, 'transfer-encoding': chunked } = request.headers;
    // A body that is too long is refused unread.
    const bodyBytes = chunked ? LIMITS.bodyBytes : Number(length) > LIMITS.bodyBytes ? 0 : Number(length);
    const proceed = (): void => withLargeTurn(turn, done);
    if (bodyBytes > LIMITS.largeBytes) turn.take().then(proceed, done);
    else proceed();
  });

  fastify.addHook('preValidation', (request, _reply, done) => {
    // Some clients send every body in chunks, with no length.
    if (request.headers['transfer-encoding'] && (request.bodyBytes ?? 0) <= LIMITS.largeBytes) request.largeTurn?.end();
    done();
  });

  fastify.addHook('onSend', (request, { raw: response }, payload, done) => {
    request.largeTurn?.end();
    if (typeof payload === 'string' && payload.length > LIMITS.largeBytes && !response.closed) {
      unreadAnswers.hold(response, Buffer.byteLength(payload));
      response.once('close', () => unreadAnswers.release(response)).setTimeout(STALLED_MS);
    }
    done();
  });
}
