import { z } from 'zod';
import { ExternalId } from './cluster-requests.js';
import { Cluster, FieldChange } from './clusters.js';
import { ResourceName, Tenant } from './common.js';

export const MoveRequest = z
  .strictObject({
    tenant: Tenant.optional(),
    plan: ResourceName.optional().describe(
      "The cluster is brought to this plan's current revision. Its own choices stay.",
    ),
    externalId: ExternalId.nullish().describe('Null removes the external id.'),
    dryRun: z.boolean().default(false).describe('Asks the garden, and stores nothing.'),
  })
  .refine(({ tenant, plan, externalId }) => (tenant ?? plan ?? externalId) !== undefined, {
    path: ['tenant'],
    message: 'is required, unless plan or externalId is given',
  })
  .meta({ id: 'MoveRequest', description: 'What is left out stays as it is.' });
export type MoveRequest = z.output<typeof MoveRequest>;

export const MovedCluster = Cluster.extend({ changes: z.array(FieldChange) }).meta({
  id: 'MovedCluster',
  description: 'The cluster after a move, with what that changes.',
});
export type MovedCluster = z.output<typeof MovedCluster>;
