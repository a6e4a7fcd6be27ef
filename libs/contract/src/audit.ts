import { z } from 'zod';
import {
  AnyObject,
  Id,
  IdInput,
  line,
  MAY_GAIN_VALUES,
  openEnum,
  Reason,
  Tenant,
  Timestamp,
  TimestampInput,
} from './common.js';
import { pageOf, PageQuery } from './paging.js';

export const AuditKind = openEnum(
  'AuditKind',
  ['policy', 'plan', 'tenant', 'token', 'pause', 'cleaner', 'webhook', 'cloudAccount', 'rollout', 'cluster'],
  'The kind of thing that was changed.',
);
export type AuditKind = z.output<typeof AuditKind>;

export const AuditEntry = z
  .object({
    id: z.string(),
    at: Timestamp,
    actor: z.string(),
    credentialId: z.string().nullable().describe('As in `/v1/me`. Null for what shootkeeper did by itself.'),
    kind: AuditKind,
    name: z.string(),
    action: z.string().describe(`Such as \`create\`, \`update\`, \`delete\` or \`force\`. ${MAY_GAIN_VALUES}`),
    tenant: z.string().nullable(),
    clusterId: Id.nullable(),
    before: AnyObject.nullable().describe('Null if the thing did not exist, or if the cluster has been erased.'),
    after: AnyObject.nullable().describe('Null if the thing was removed, or if the cluster has been erased.'),
  })
  .meta({ id: 'AuditEntry', description: 'One change of configuration, or one request on a cluster.' });
export type AuditEntry = z.output<typeof AuditEntry>;

export const AuditList = pageOf(AuditEntry).meta({ id: 'AuditList' });
export type AuditList = z.output<typeof AuditList>;

export const AuditQuery = PageQuery.extend({
  since: TimestampInput.optional().describe('Entries from this time on.'),
  until: TimestampInput.optional().describe('Entries before this time.'),
  actor: line(300).optional(),
  kind: z.enum(AuditKind.options).optional(),
  name: line(253).optional(),
  tenant: Tenant.optional(),
  clusterId: IdInput.optional(),
  sort: z.enum(['at', '-at']).optional().describe('`-at` puts the newest first.'),
});
export type AuditQuery = z.output<typeof AuditQuery>;

export const EraseRequest = z
  .strictObject({ reason: Reason, dryRun: z.boolean().default(false) })
  .meta({ id: 'EraseRequest' });
export type EraseRequest = z.output<typeof EraseRequest>;

export const Erasure = z
  .object({ tenant: z.string(), dryRun: z.boolean(), clusters: z.int().describe('How many were erased, or would be.') })
  .meta({ id: 'Erasure' });
export type Erasure = z.output<typeof Erasure>;
