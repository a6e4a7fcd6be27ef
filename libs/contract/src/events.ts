import { z } from 'zod';

export const EventId = z.string().regex(/^\d{1,15}$/, "must be an event's id, or the `eventId` of a cluster list");

export const EventQuery = z.strictObject({
  lastEventId: EventId.optional().describe('For clients that cannot set `Last-Event-ID`. The header wins.'),
});
export type EventQuery = z.output<typeof EventQuery>;
