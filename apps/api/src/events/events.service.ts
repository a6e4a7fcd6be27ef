import { DomainError } from '@app/commands';
import { LIMITS, type Principal } from '@app/contract';
import { EventRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { bearerTokenOf } from '../auth/index.js';
import { Closing, Problem } from '../http/index.js';
import { EventFeed } from './event-feed.js';
import { ServerSentEvents } from './server-sent-events.js';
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
      throw DomainError.conflict(
        'unknown_event_id',
        `There is no event ${after}; the database may have been restored. List the clusters again, and resume from that list's eventId.`,
      );
    }

    if (this.feed.followers >= LIMITS.eventStreams) {
      reply.header('retry-after', 10);
      const detail = `This api has ${LIMITS.eventStreams} event streams open, which is the limit. Try again, or run more apis.`;
      throw new Problem(429, 'rate_limited', detail);
    }

    const { raw: response, request } = reply.hijack();
    const events = new ServerSentEvents(response, lastEventId === undefined ? newest : undefined);
    const stream = new AbortController();
    const end = (): void => stream.abort();
    stream.signal.addEventListener('abort', () => events.end());
    response.once('close', end);
    if (response.destroyed || request.method === 'HEAD') end();
    this.tokens.guard(bearerTokenOf(request), caller.tenant, stream);
    const stopListening = this.closing.listen(end);
    // Not awaited, so that the framework's state for this request can be freed while the stream lasts.
    void this.feed
      .follow({ after, newest, tenant: caller.tenant }, stream.signal, events.send)
      .catch((error: unknown) => {
        if (!stream.signal.aborted) log.warn({ error }, 'An event stream broke off; its client can resume it');
      })
      .finally(() => {
        stopListening();
        end();
      });
  }
}
