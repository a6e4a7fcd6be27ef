import { z } from 'zod';
import { setting, text, url } from './rules.js';

export interface OidcSettings {
  issuer: string;
  /** A token must name one of them. */
  audiences: string[];
  roleClaim: string;
  tenantClaim: string;
  /** If it is set, only groups give rights, and the two claims above are not read. */
  groups: { claim: string; admin: string[]; operator: string[]; viewer: string[] } | null;
  /** What the console and the command sign in as. Null scopes leave the choice to shootkeeper. */
  client: { id: string; secret: string | null; scopes: string[] | null } | null;
}

/** `\,` is a comma inside a name, as LDAP's names have. */
const groupList = text.transform((list) =>
  list
    .split(/(?<!\\),/)
    .map((name) => name.trim().replaceAll('\\,', ','))
    .filter(Boolean),
);

export const oidcVariables = z.object({
  SHOOTKEEPER_OIDC_ISSUER: setting(url('https', 'http').optional()),
  SHOOTKEEPER_OIDC_AUDIENCE: setting(text.optional()),
  SHOOTKEEPER_OIDC_ROLE_CLAIM: setting(text.optional()),
  SHOOTKEEPER_OIDC_TENANT_CLAIM: setting(text.optional()),
  SHOOTKEEPER_OIDC_CLIENT_ID: setting(text.optional()),
  SHOOTKEEPER_OIDC_CLIENT_SECRET: setting(text.optional()),
  SHOOTKEEPER_OIDC_SCOPES: setting(text.transform((list) => list.split(/[\s,]+/).filter(Boolean)).optional()),
  SHOOTKEEPER_OIDC_GROUPS_CLAIM: setting(text.optional()),
  SHOOTKEEPER_OIDC_ADMIN_GROUPS: setting(groupList.optional()),
  SHOOTKEEPER_OIDC_OPERATOR_GROUPS: setting(groupList.optional()),
  SHOOTKEEPER_OIDC_VIEWER_GROUPS: setting(groupList.optional()),
});
type Variables = z.output<typeof oidcVariables>;

/** Refuses a setting that would have no effect without another. */
export function checkOidcVariables(variables: Variables, context: z.RefinementCtx): void {
  const requireWith = (name: keyof Variables, others: RegExp): void => {
    const given = Object.entries(variables).find(([other, value]) => others.test(other) && value !== undefined);
    if (!given || variables[name]) return;
    context.addIssue({ code: 'custom', path: [name], message: `is required when ${given[0]} is set` });
  };
  requireWith('SHOOTKEEPER_OIDC_ISSUER', /_OIDC_/);
  if (!variables.SHOOTKEEPER_OIDC_CLIENT_ID) requireWith('SHOOTKEEPER_OIDC_AUDIENCE', /_OIDC_/);
  requireWith('SHOOTKEEPER_OIDC_CLIENT_ID', /_OIDC_(CLIENT_SECRET|SCOPES)$/);
  requireWith('SHOOTKEEPER_OIDC_GROUPS_CLAIM', /_OIDC_\w+_GROUPS$/);
}

export function toOidcSettings(variables: Variables): OidcSettings | null {
  const {
    SHOOTKEEPER_OIDC_ISSUER: issuer,
    SHOOTKEEPER_OIDC_CLIENT_ID: id,
    SHOOTKEEPER_OIDC_GROUPS_CLAIM: claim,
  } = variables;
  if (!issuer) return null;
  const groups = {
    admin: variables.SHOOTKEEPER_OIDC_ADMIN_GROUPS ?? [],
    operator: variables.SHOOTKEEPER_OIDC_OPERATOR_GROUPS ?? [],
    viewer: variables.SHOOTKEEPER_OIDC_VIEWER_GROUPS ?? [],
  };
  const client = {
    secret: variables.SHOOTKEEPER_OIDC_CLIENT_SECRET ?? null,
    scopes: variables.SHOOTKEEPER_OIDC_SCOPES ?? null,
  };
  return {
    issuer,
    audiences: [variables.SHOOTKEEPER_OIDC_AUDIENCE, id].filter((audience) => audience !== undefined),
    roleClaim: variables.SHOOTKEEPER_OIDC_ROLE_CLAIM ?? 'role',
    tenantClaim: variables.SHOOTKEEPER_OIDC_TENANT_CLAIM ?? 'tenant',
    groups: claim ? { claim, ...groups } : null,
    client: id ? { id, ...client } : null,
  };
}
