import { z } from 'zod';
import { Id, IdInput, line, MAY_GAIN_VALUES, Timestamp } from './common.js';
import { pageOf, PageQuery } from './paging.js';
import { QueryFlag } from './query.js';

export const LeakedResource = z
  .object({
    type: z.string().describe(`Such as a node, a load balancer or a volume. ${MAY_GAIN_VALUES}`),
    id: z.string().describe('What the cloud knows it by: a provider id, an address or a volume handle.'),
    name: z.string().describe('Its name inside the cluster.'),
  })
  .meta({ id: 'LeakedResource' });

export const CloudResource = z
  .object({
    type: z.string().describe(`Such as \`instance\`, \`volume\` or \`vpc\`. ${MAY_GAIN_VALUES}`),
    id: z.string(),
    name: z.string().nullable().describe('What someone called it in the cloud. It can be any text.'),
    ownership: z
      .enum(['owned', 'shared', 'foreign'])
      .describe(
        "Only `owned` is a leak. `shared` is the customer's own. `foreign` is someone else's, in the cluster's network.",
      ),
    createdAt: Timestamp.nullable().describe('Null where the cloud does not tell.'),
    firstSeenAt: Timestamp,
    goneAt: Timestamp.nullable().describe('When a complete check first missed it.'),
  })
  .meta({ id: 'CloudResource' });

const CloudCheck = z
  .object({
    account: z.string().describe('The name of the cloud account.'),
    checkedAt: Timestamp.nullable().describe('Null until the first check has ended.'),
    error: z.string().nullable().describe('Why the last check was not complete. More may be left than is listed.'),
    nextCheckAt: Timestamp.nullable(),
    resources: z.array(CloudResource),
  })
  .meta({ id: 'CloudCheck', description: 'What shootkeeper found in the cloud account.' });

export const Leak = z
  .object({
    id: Id,
    clusterId: Id,
    clusterName: z.string(),
    tenant: z.string(),
    namespace: z.string(),
    cause: z.enum(['forced', 'released', 'left_behind']).describe('`left_behind` follows a graceful deletion.'),
    technicalId: z.string().nullable().describe('Search the cloud account for this.'),
    provider: z.string().nullable(),
    region: z.string().nullable(),
    credentialsBinding: z.string().nullable(),
    resources: z.array(LeakedResource),
    stockTakenAt: Timestamp.nullable().describe(
      'When the inventory was taken. It is null if none could be taken, and an empty list then proves nothing.',
    ),
    cloud: CloudCheck.nullable().describe("Null if no cloud account has the Shoot's binding."),
    listing: z
      .object({ note: z.string(), commands: z.array(z.string()) })
      .describe('Commands with which a person lists what is left. shootkeeper has not run them.'),
    successor: Id.nullable().describe(
      'A live cluster with the same technical id. While it lives, delete nothing by tag or name.',
    ),
    note: z.string().describe('Why there is a report, and how complete it is.'),
    createdAt: Timestamp,
    resolvedAt: Timestamp.nullable(),
    resolvedBy: z.string().nullable(),
  })
  .meta({ id: 'Leak', description: 'What a deleted cluster may have left in the cloud account.' });
export type Leak = z.output<typeof Leak>;

export const ResolvedLeak = Leak.extend({
  alreadyResolved: z.boolean().describe('True if `resolvedBy` had resolved it before this request.'),
}).meta({ id: 'ResolvedLeak' });
export type ResolvedLeak = z.output<typeof ResolvedLeak>;

export const LeakList = pageOf(Leak).meta({ id: 'LeakList' });
export type LeakList = z.output<typeof LeakList>;

export const LeakQuery = PageQuery.extend({
  resolved: QueryFlag.optional().describe('Without this filter, the list has both open and resolved reports.'),
  tenant: line(253).optional(),
  clusterId: IdInput.optional().describe('A cluster has at most one report.'),
});
export type LeakQuery = z.output<typeof LeakQuery>;
