import { z } from 'zod';
import { Id, line, Tenant, Timestamp } from './common.js';
import { pageOf } from './paging.js';

export const Role = z.enum(['viewer', 'provisioner', 'admin']).meta({
  id: 'Role',
  description: "A `viewer` reads, a `provisioner` also changes its tenant's clusters, and an `admin` does all.",
});
export type Role = z.output<typeof Role>;

export const Principal = z
  .object({
    name: z.string().describe('The actor that the history shows.'),
    role: Role,
    tenant: z.string().nullable().describe('Null sees every tenant. A provisioner always has one, an admin never.'),
  })
  .meta({ id: 'Principal', description: 'Who is calling.' });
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
  })
  .refine((token) => token.role !== 'admin' || token.tenant == null, {
    path: ['tenant'],
    message: 'cannot limit an admin, who acts on every tenant; use the role provisioner',
  })
  .meta({ id: 'TokenInput' });
export type TokenInput = z.output<typeof TokenInput>;

export const Token = z
  .object({ id: Id, ...Principal.shape, createdAt: Timestamp, createdBy: z.string() })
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
