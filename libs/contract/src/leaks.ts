import { z } from 'zod';
import { Id, line, MAY_GAIN_VALUES, Timestamp } from './common.js';
import { pageOf, PageQuery } from './paging.js';
import { QueryFlag } from './query.js';

export const LeakedResource = z
  .object({
    type: z.string().describe(`Such as a node, a load balancer or a volume. ${MAY_GAIN_VALUES}`),
    id: z.string().describe('What the cloud knows it by: a provider id, an address or a volume handle.'),
    name: z.string().describe('Its name inside the cluster.'),
  })
  .meta({ id: 'LeakedResource' });
export type LeakedResource = z.output<typeof LeakedResource>;

export const Leak = z
  .object({
    id: Id,
    clusterId: Id,
    clusterName: z.string(),
    tenant: z.string(),
    technicalId: z.string().nullable().describe('Search the cloud account for this.'),
    provider: z.string().nullable(),
    region: z.string().nullable(),
    credentialsBinding: z.string().nullable(),
    resources: z.array(LeakedResource),
    stockTakenAt: Timestamp.nullable().describe('Null if no stock could be taken: then an empty list proves nothing.'),
    note: z.string().describe('Why there is a report, and how complete it is.'),
    createdAt: Timestamp,
    resolvedAt: Timestamp.nullable(),
    resolvedBy: z.string().nullable(),
  })
  .meta({ id: 'Leak', description: 'What a forced cluster may have left in the cloud account.' });
export type Leak = z.output<typeof Leak>;

export const LeakList = pageOf(Leak).meta({ id: 'LeakList' });
export type LeakList = z.output<typeof LeakList>;

export const LeakQuery = PageQuery.extend({
  resolved: QueryFlag.optional().describe('Without it, both open and resolved reports.'),
  tenant: line(253).optional(),
});
export type LeakQuery = z.output<typeof LeakQuery>;
