import { z } from 'zod';

export const Liveness = z.object({ status: z.literal('ok') }).meta({ id: 'Liveness' });
export type Liveness = z.output<typeof Liveness>;

export const Readiness = z
  .object({
    status: z.enum(['ok', 'degraded']).describe('When `degraded`, requests are still accepted, and carried out later.'),
    checks: z.record(z.string(), z.enum(['up', 'down'])),
    detail: z.string().optional().describe('What is down, and what follows from that.'),
  })
  .meta({ id: 'Readiness' });
export type Readiness = z.output<typeof Readiness>;
