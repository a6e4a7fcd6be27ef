import { z } from 'zod';
import { Id, line, Tenant, Timestamp, TimestampInput } from './common.js';
import { pageOf, PageQuery } from './paging.js';
import { QueryFlag } from './query.js';

export const Role = z.enum(['viewer', 'provisioner', 'operator', 'admin']).meta({
  id: 'Role',
  description:
    'A `viewer` reads clusters, and a `provisioner` also changes those of its tenant. An `operator` reads everything, and may escalate, pause and resolve leaks. An `admin` may do everything.',
});
export type Role = z.output<typeof Role>;

export const Grant = z
  .object({
    role: Role,
    tenant: z
      .string()
      .nullable()
      .describe('Null sees every tenant. A provisioner always has a tenant. An operator or an admin never has one.'),
  })
  .meta({ id: 'Grant', description: 'A role in one tenant, or across all tenants.' });
export type Grant = z.output<typeof Grant>;

const HOLDER = { name: z.string().describe('The actor that the history shows.'), ...Grant.shape };

export const Principal = z.object({
  ...HOLDER,
  credentialId: z
    .string()
    .describe("A stored token's id, `admin` for the first admin's token, or `oidc:` and an OIDC user's subject."),
  person: z
    .string()
    .describe("Tells people apart, whichever token they use: a token's name, or `oidc:` and an OIDC user's subject."),
  grants: z
    .array(Grant)
    .optional()
    .describe('Present if the caller has several. The header `Shootkeeper-Tenant` picks one.'),
});
export type Principal = z.output<typeof Principal>;

export const DEFAULT_TENANT = 'default';

/** These already mean someone else in the history. */
const RESERVED_ACTORS = ['admin', 'shootkeeper', 'garden'];

export const TokenInput = z
  .strictObject({
    name: line(100)
      .trim()
      .min(1)
      .refine((name) => !RESERVED_ACTORS.includes(name.toLowerCase()), `must not be ${RESERVED_ACTORS.join(', ')}`)
      .refine((name) => !/^oidc:/i.test(name), 'must not start with "oidc:", which marks OIDC callers')
      .describe('The actor that the history shows.'),
    role: Role,
    tenant: Tenant.nullish().describe('Without one, a viewer reads every tenant, and a provisioner gets `default`.'),
    expiresAt: TimestampInput.nullish().describe('Without it, the token works until it is revoked.'),
  })
  .refine((token) => token.tenant == null || token.role === 'viewer' || token.role === 'provisioner', {
    path: ['tenant'],
    message: 'cannot limit an admin or an operator, who acts on every tenant; use the role provisioner or viewer',
  })
  .meta({ id: 'TokenInput' });
export type TokenInput = z.output<typeof TokenInput>;

export const Token = z
  .object({
    id: Id,
    ...HOLDER,
    createdAt: Timestamp,
    createdBy: z.string(),
    expiresAt: Timestamp.nullable(),
    lastUsedAt: Timestamp.nullable().describe('It may be up to a minute behind. Null if no use is on record.'),
    revokedAt: Timestamp.nullable(),
    revokedBy: z.string().nullable(),
  })
  .meta({ id: 'Token' });
export type Token = z.output<typeof Token>;

export const IssuedToken = Token.extend({
  token: z.string().describe('Shown this once: only its hash is stored.'),
}).meta({
  id: 'IssuedToken',
});
export type IssuedToken = z.output<typeof IssuedToken>;

export const TokenList = pageOf(Token).meta({ id: 'TokenList' });
export type TokenList = z.output<typeof TokenList>;

export const TokenQuery = z.strictObject({
  includeRevoked: QueryFlag.default(false).describe('Also show revoked tokens, which stay on record.'),
});
export type TokenQuery = z.output<typeof TokenQuery>;

export const TokenListQuery = PageQuery.extend(TokenQuery.shape);
export type TokenListQuery = z.output<typeof TokenListQuery>;
