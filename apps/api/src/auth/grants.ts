import type { Grant, Principal } from '@app/contract';
import { Problem } from '../http/index.js';

/** Who a token stands for. There is at least one grant, and at most one for each tenant and for the whole fleet. */
export interface Identity extends Pick<Principal, 'name' | 'credentialId' | 'person'> {
  grants: Grant[];
  /** Only an OIDC token has one. */
  expiresAt?: Date;
}

function grantFor(grants: Grant[], tenant: string | null): Grant {
  const fleetWide = grants.find((grant) => grant.tenant === null);
  if (tenant === null) {
    const only = fleetWide ?? (grants.length === 1 ? grants[0] : undefined);
    if (only) return only;
    const detail = `You belong to several tenants. Name one in the header Shootkeeper-Tenant: ${grants.map((grant) => grant.tenant).join(', ')}.`;
    throw new Problem(403, 'tenant_required', detail, { grants });
  }
  if (fleetWide?.role === 'admin') return { role: 'provisioner', tenant };
  const own = grants.find((grant) => grant.tenant === tenant);
  if (own) return own;
  if (fleetWide) return { role: 'viewer', tenant };
  throw new Problem(403, 'forbidden', 'You have no role in the tenant that the header Shootkeeper-Tenant names.', {
    grants,
  });
}

/** The caller of one request. Naming a tenant confines even an admin to it, and never adds a right. */
export function principalOf({ name, credentialId, person, grants }: Identity, tenant: string | null): Principal {
  return { name, ...grantFor(grants, tenant), credentialId, person, ...(grants.length > 1 && { grants }) };
}
