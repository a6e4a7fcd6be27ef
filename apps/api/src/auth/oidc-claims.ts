import type { OidcSettings } from '@app/config';
import { line, type Principal, Tenant, textFault } from '@app/contract';
import { fieldOf, type Json, type JsonObject } from '@app/lifecycle';
import { Problem } from '../http/index.js';

const STRONGEST_FIRST = ['admin', 'operator', 'provisioner', 'viewer'] as const;

/** A claim's own name may have dots (`https://example.com/role`). Failing that, it is a path (`realm_access.roles`). */
function claimOf(claims: JsonObject, name: string): Json | undefined {
  return Object.hasOwn(claims, name) ? claims[name] : name.split('.').reduce<Json | undefined>(fieldOf, claims);
}

function isName(value: unknown): value is string {
  return line(255).safeParse(value).success && !textFault(value as string);
}

export function principalOf(claims: JsonObject, { roleClaim, tenantClaim }: OidcSettings): Principal {
  if (!isName(claims.sub)) throw Problem.forbidden('The token\'s claim "sub" must be one line of text.');
  const person = `oidc:${claims.sub}`;
  const name = claims.email_verified === true && isName(claims.email) ? `oidc:${claims.email}` : person;
  const user = { name, credentialId: person, person };

  const roles = [claimOf(claims, roleClaim)].flat();
  const role = STRONGEST_FIRST.find((known) => roles.includes(known));
  if (!role)
    throw Problem.forbidden(`The token's claim "${roleClaim}" must name viewer, provisioner, operator or admin.`);
  if (role === 'admin' || role === 'operator') return { ...user, role, tenant: null };

  // No tenant means every tenant, so a claim that is there but cannot be read must not pass for none.
  const claimed = claimOf(claims, tenantClaim);
  if (claimed === undefined && role === 'viewer') return { ...user, role, tenant: null };
  const tenant = Array.isArray(claimed) && claimed.length === 1 ? claimed[0] : claimed;
  if (isName(tenant) && Tenant.safeParse(tenant).success) return { ...user, role, tenant };
  throw Problem.forbidden(`The token's claim "${tenantClaim}" must name exactly one tenant.`);
}
