import { z } from 'zod';
import { Cluster } from './clusters.js';
import { line, TimestampInput } from './common.js';
import { pageOf, PageQuery } from './paging.js';
import { QueryFlag } from './query.js';
import { AttentionReason } from './states.js';

const STUCK = 'Whether the deletion is stuck, which means that it has attention.';

export const DeletionSelector = z
  .strictObject({
    stuck: z.boolean().optional().describe(STUCK),
    attention: AttentionReason.optional(),
    errorCode: line(253).optional().describe("One of Gardener's codes among the Shoot's errors."),
    credentialsBinding: line(253).optional(),
    tenant: line(253).optional(),
    requestedBy: line(253).optional(),
    requestedAfter: TimestampInput.optional(),
  })
  .meta({ id: 'DeletionSelector', description: 'Picks the deletions that match all of its fields.' });

export const DeletionQuery = PageQuery.extend({
  ...DeletionSelector.shape,
  stuck: QueryFlag.optional().describe(STUCK),
});
export type DeletionQuery = z.output<typeof DeletionQuery>;

export const Counts = z.record(z.string(), z.int());

export const DeletionList = pageOf(Cluster)
  .extend({
    counts: z
      .object({ attention: Counts, errorCode: Counts, credentialsBinding: Counts })
      .describe('These counts cover all matching deletions, not only this page.'),
  })
  .meta({ id: 'DeletionList', description: 'Clusters that are being deleted, longest first.' });
export type DeletionList = z.output<typeof DeletionList>;
