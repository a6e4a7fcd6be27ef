import { z } from 'zod';
import { Id, openEnum, Reason, ResourceName, Tenant, Timestamp } from './common.js';
import { pageOf } from './paging.js';

export const PauseScope = openEnum(
  'PauseScope',
  ['force', 'deletions', 'all'],
  'What waits: `force` alone, every step of `deletions`, or `all` writes to the garden.',
);

export const PauseInput = z
  .strictObject({
    scope: PauseScope,
    reason: Reason,
    policy: ResourceName.nullish().describe('Only the clusters with this policy.'),
    tenant: Tenant.nullish().describe("Only this tenant's clusters."),
  })
  .meta({ id: 'PauseInput' });
export type PauseInput = z.output<typeof PauseInput>;

export const Pause = z
  .object({
    id: Id,
    scope: PauseScope,
    reason: z.string(),
    policy: z.string().nullable(),
    tenant: z.string().nullable(),
    actor: z.string().describe('Who set it: `shootkeeper` when an hourly budget ran out.'),
    since: Timestamp,
  })
  .meta({ id: 'Pause', description: 'Requests are still accepted during a pause, and wait.' });
export type Pause = z.output<typeof Pause>;

export const StartedPause = Pause.extend({
  clusters: z.int().describe('How many live clusters it covers now. If 0, check the tenant and the policy.'),
}).meta({ id: 'StartedPause' });
export type StartedPause = z.output<typeof StartedPause>;

export const PauseList = pageOf(Pause).meta({ id: 'PauseList' });
export type PauseList = z.output<typeof PauseList>;
