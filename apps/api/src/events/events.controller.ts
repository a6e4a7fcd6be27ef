import { EventId, EventQuery, type Principal } from '@app/contract';
import { Controller, Get, Headers, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, parseOrRefuse } from '../http/index.js';
import { EventsService } from './events.service.js';

const ResumeHeader = z.object({ 'Last-Event-ID': EventId.optional() });

@Controller('v1/events')
@Access('viewer')
export class EventsController {
  constructor(private readonly events: EventsService) {}

  @Get()
  @ApiHeader({
    name: 'last-event-id',
    required: false,
    description: "The id of the last event that you handled, or a cluster list's `eventId`. 0 starts at the first.",
    schema: { type: 'string' },
  })
  @ApiResponse({ status: 200, content: { 'text/event-stream': { schema: { type: 'string' } } } })
  @Endpoint('followEvents', 'Follow transitions as server-sent events', {
    status: 200,
    description:
      "Each event's `data` is a Transition, and its `id` (not the transition's) resumes the stream with no gap. " +
      'With no `Last-Event-ID`, it starts from now.',
    problems: { 409: '`unknown_event_id`' },
  })
  follow(
    @Caller() caller: Principal,
    @Headers('last-event-id') header: string | undefined,
    @Query({ schema: EventQuery }) query: EventQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const headers = parseOrRefuse(ResumeHeader, { 'Last-Event-ID': header || undefined });
    return this.events.stream(caller, headers['Last-Event-ID'] ?? query.lastEventId, reply);
  }
}
