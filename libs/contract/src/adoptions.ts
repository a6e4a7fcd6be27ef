import { z } from 'zod';
import { ExternalId, Namespace } from './cluster-requests.js';
import { Cluster } from './clusters.js';
import { line, ResourceName, Tenant, Timestamp } from './common.js';
import { pageOf, PageQuery } from './paging.js';
import { ItemError } from './problem.js';

export const UnmanagedShoot = z
  .object({
    name: z.string(),
    namespace: z.string(),
    uid: z.string(),
    labels: z.record(z.string(), z.string()),
    createdAt: Timestamp.nullable(),
    deleting: z.boolean(),
  })
  .meta({ id: 'UnmanagedShoot', description: 'A Shoot that no cluster owns.' });
export type UnmanagedShoot = z.output<typeof UnmanagedShoot>;

export const UnmanagedList = pageOf(UnmanagedShoot).meta({ id: 'UnmanagedList' });
export type UnmanagedList = z.output<typeof UnmanagedList>;

export const UnmanagedQuery = PageQuery.extend({ namespace: line(253).optional() });
export type UnmanagedQuery = z.output<typeof UnmanagedQuery>;

export const Adoption = z
  .strictObject({
    shoots: z
      .array(
        z.strictObject({
          name: line(253),
          namespace: Namespace.optional(),
          uid: line(253).optional().describe('Adopt it only if it is still this Shoot.'),
          externalId: ExternalId.optional(),
        }),
      )
      .min(1)
      .max(1000),
    tenant: Tenant.optional(),
    plan: ResourceName.optional(),
    policy: ResourceName.optional(),
    deletionProtection: z.boolean().optional(),
    dryRun: z.boolean().default(false),
  })
  .meta({ id: 'Adoption', description: 'An adoption takes over Shoots in any state, and changes no spec.' });
export type Adoption = z.output<typeof Adoption>;

export const AdoptionResult = z
  .object({ items: z.array(z.object({ name: z.string(), cluster: Cluster.optional(), error: ItemError.optional() })) })
  .meta({ id: 'AdoptionResult', description: 'One item for each Shoot, in the order of the request.' });
export type AdoptionResult = z.output<typeof AdoptionResult>;
