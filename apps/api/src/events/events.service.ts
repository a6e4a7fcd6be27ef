import type { Principal } from '@app/contract';
import { EventRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { bearerTokenOf } from '../auth/index.js';
import { Closing, Problem } from '../http/index.js';
import { EventFeed } from './event-feed.js';
import { sendEvents } from './server-sent-events.js';
import { TokenWatch } from './token-watch.js';

@Injectable()
export class EventsService {
  constructor(
    private readonly events: EventRepository,
    private readonly feed: EventFeed,
    private readonly tokens: TokenWatch,
    private readonly closing: Closing,
  ) {}

  /** Streams until the client leaves, its token ends or the api stops. With no `lastEventId`, it starts from now. */
  async stream(caller: Principal, lastEventId: string | undefined, reply: FastifyReply): Promise<void> {
    const newest = Number(await this.events.latestId());
    const after = lastEventId === undefined ? newest : Number(lastEventId);
    if (after > newest) {
      throw new Problem(
        409,
        'unknown_event_id',
        `There is no event ${after}; the database may have been restored. List the clusters again, and resume from that list's eventId.`,
      );
    }

    const { raw: response, request } = reply.hijack();
    const stream = new AbortController();
    response.once('close', () => stream.abort());
    if (response.destroyed || request.method === 'HEAD') stream.abort();
    this.tokens.guard(bearerTokenOf(request), stream);

    const signal = AbortSignal.any([stream.signal, this.closing.signal]);
    const batches = this.feed.follow({ after, newest, tenant: caller.tenant }, signal);
    try {
      await sendEvents(response, { batches, signal, startId: lastEventId === undefined ? newest : undefined });
    } catch (error) {
      log.warn({ error }, 'An event stream broke off; its client can resume it');
    } finally {
      stream.abort();
    }
  }
}
