import { z } from 'zod';
import { line, ResourceName, Tenant } from './common.js';
import { DnsLabel, Labels } from './kubernetes.js';
import { pageOf } from './paging.js';
import { Principal } from './tokens.js';

const Limit = z.int().min(0).max(1_000_000);
const Groups = z.array(line(253)).max(100).default([]);

const LIMITS = {
  clusters: Limit.optional().describe('A cluster counts until its Shoot is gone.'),
  nodes: Limit.optional().describe("The sum of every worker pool's `maximum`."),
  deletionsPerHour: Limit.optional().describe(
    "Deleting more clusters than this in an hour pauses this tenant's deletions until the pause is lifted.",
  ),
};

export const Usage = z
  .object({ clusters: z.int(), nodes: z.number() })
  .meta({ id: 'Usage', description: "What counts against a tenant's limits now." });

export const TenantInput = z
  .strictObject({
    name: Tenant.optional().describe('If given, it must be the name in the path.'),
    namespaces: z
      .array(DnsLabel)
      .max(1000)
      .optional()
      .describe('Where its clusters may be. The first is its default. Leave it out to allow all.'),
    plans: z
      .array(ResourceName)
      .max(1000)
      .optional()
      .describe('The only plans that it sees or uses. Leave it out to allow all.'),
    limits: z.strictObject(LIMITS).default({}),
    labels: Labels.default({}).describe('They are put on each of its Shoots, and locked.'),
    groups: z
      .strictObject({ provisioner: Groups, viewer: Groups })
      .prefault({})
      .describe('The OIDC groups whose members have each role in this tenant.'),
    usage: z.unknown().optional().describe('Ignored. It lets the answer to a GET be sent back.'),
  })
  .meta({ id: 'TenantInput', description: 'What one tenant may use. A field that is left out restricts nothing.' })
  .prefault({});
export type TenantInput = z.output<typeof TenantInput>;

export const TenantResource = z
  .object({
    name: z.string(),
    namespaces: z.array(z.string()).optional(),
    plans: z.array(z.string()).optional(),
    limits: z.object(LIMITS),
    labels: z.record(z.string(), z.string()),
    groups: z.object({ provisioner: z.array(z.string()), viewer: z.array(z.string()) }),
    usage: Usage,
  })
  .meta({ id: 'Tenant' });
export type TenantResource = z.output<typeof TenantResource>;

export const TenantList = pageOf(TenantResource).meta({ id: 'TenantList' });
export type TenantList = z.output<typeof TenantList>;

export const Me = Principal.extend({
  usage: Usage.optional().describe('Left out for a caller without a tenant.'),
  limits: z.object(LIMITS).optional().describe('Left out unless the tenant has been stored.'),
}).meta({ id: 'Principal', description: 'Who is calling, and how much of its limits their tenant uses.' });
export type Me = z.output<typeof Me>;
