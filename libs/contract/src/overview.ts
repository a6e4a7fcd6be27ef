import { z } from 'zod';
import { Counts } from './deletions.js';

export const QueueDepth = z
  .object({
    name: z.string(),
    waiting: z.int(),
    active: z.int(),
    lagSeconds: z.number().describe('How long the oldest waiting job has waited.'),
  })
  .meta({ id: 'QueueDepth' });

export const Overview = z
  .object({
    states: Counts.describe('Clusters by state.'),
    attention: Counts.describe('Clusters that need a person, by reason.'),
    deletions: z
      .array(z.object({ day: z.string().meta({ format: 'date' }), graceful: z.int(), forced: z.int() }))
      .describe('Deletions that ended on each of the last 30 days (UTC), oldest first.'),
    openLeaks: z.int(),
    queues: z.array(QueueDepth).nullable().describe('Null while Redis is down.'),
  })
  .meta({ id: 'Overview' });
export type Overview = z.output<typeof Overview>;
