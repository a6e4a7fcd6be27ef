import { DomainError } from '@app/commands';
import type { OidcSettings } from '@app/config';
import { type Grant, line, Tenant, textFault } from '@app/contract';
import { fieldOf, type Json, type JsonObject } from '@app/lifecycle';
import type { TenantRepository } from '@app/store';
import type { Identity } from './grants.js';

/** A claim's own name may have dots (`https://example.com/role`). Failing that, it is a path (`realm_access.roles`). */
function claimOf(claims: JsonObject, name: string): Json | undefined {
  return Object.hasOwn(claims, name) ? claims[name] : name.split('.').reduce<Json | undefined>(fieldOf, claims);
}

const Name = line(255);

function isName(value: unknown): value is string {
  return Name.safeParse(value).success && !textFault(value as string);
}

function grantByRole(claims: JsonObject, { roleClaim, tenantClaim }: OidcSettings): Grant {
  const roles = [claimOf(claims, roleClaim)].flat();
  const claimed = claimOf(claims, tenantClaim);
  // Providers use the word `operator` for much else, so it does not take a role in a tenant away.
  const ranked: Grant['role'][] =
    claimed === undefined
      ? ['admin', 'operator', 'provisioner', 'viewer']
      : ['admin', 'provisioner', 'viewer', 'operator'];
  const role = ranked.find((known) => roles.includes(known));
  if (!role) {
    throw DomainError.forbidden(`The token's claim "${roleClaim}" must name viewer, provisioner, operator or admin.`);
  }
  if (role === 'admin' || role === 'operator') return { role, tenant: null };

  // No tenant means every tenant, so a claim that is there but cannot be read must not pass for none.
  if (claimed === undefined && role === 'viewer') return { role, tenant: null };
  const tenant = Array.isArray(claimed) && claimed.length === 1 ? claimed[0] : claimed;
  if (isName(tenant) && Tenant.safeParse(tenant).success) return { role, tenant };
  throw DomainError.forbidden(`The token's claim "${tenantClaim}" must name exactly one tenant.`);
}

async function grantsByGroup(
  claims: JsonObject,
  mapping: NonNullable<OidcSettings['groups']>,
  tenants: TenantRepository,
): Promise<Grant[]> {
  const held = [claimOf(claims, mapping.claim)].flat().filter(isName);
  if (held.length === 0) {
    throw DomainError.forbidden(
      `The token's claim "${mapping.claim}" names no group. The identity provider must put your groups there.`,
    );
  }
  const holdsAny = (groups: string[]): boolean => groups.some((group) => held.includes(group));
  const role = (['admin', 'operator', 'viewer'] as const).find((known) => holdsAny(mapping[known]));
  const grants: Grant[] = role ? [{ role, tenant: null }] : [];
  for (const { name, groups } of await tenants.withGroups(held)) {
    grants.push({ role: holdsAny(groups.provisioner) ? 'provisioner' : 'viewer', tenant: name });
  }
  if (grants.length > 0) return grants;
  throw DomainError.forbidden('None of your groups has a role here. Ask an admin to name one of them in your Tenant.');
}

/** Reads the claims of a token that has been verified. Throws a 403 if they give no right. */
export async function identityOf(
  claims: JsonObject,
  settings: OidcSettings,
  tenants: TenantRepository,
): Promise<Identity> {
  if (!isName(claims.sub)) throw DomainError.forbidden('The token\'s claim "sub" must be one line of text.');
  const person = `oidc:${claims.sub}`;
  return {
    name: claims.email_verified === true && isName(claims.email) ? `oidc:${claims.email}` : person,
    credentialId: person,
    person,
    grants: settings.groups ? await grantsByGroup(claims, settings.groups, tenants) : [grantByRole(claims, settings)],
    expiresAt: new Date(Math.min(Number(claims.exp) * 1000, 8.64e15)),
  };
}
