import type { Schemas } from '@app/client';

export type Principal = Schemas['Principal'];
export type Role = Principal['role'];

const RANKS: Record<Role, number> = { viewer: 0, provisioner: 1, admin: 2 };

/** Why the caller may not do what needs this role, or null if they may. The api has the last word. */
export function roleObstacle({ role }: Principal, least: Role): string | null {
  if (RANKS[role] >= RANKS[least]) return null;
  return `This needs ${least === 'admin' ? 'an admin' : 'a provisioner or an admin'}, and you are a ${role}.`;
}

/** The same for diagnoses, deletions, leaks, pauses and counts, which reach across tenants. */
export function fleetObstacle({ tenant }: Principal): string | null {
  if (tenant === null) return null;
  return `This needs an admin, or a viewer without a tenant. Your token is for the tenant ${tenant} alone.`;
}
