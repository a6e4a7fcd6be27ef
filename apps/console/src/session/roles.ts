import { useMe } from './session.js';

const NEEDS = {
  provisioner: 'a provisioner or an admin',
  operator: 'an operator or an admin',
  admin: 'an admin',
};

/** Why the caller may not do what needs this role, or null if they may. The api has the last word. */
export function useRoleObstacle(least: keyof typeof NEEDS): string | null {
  const { role } = useMe();
  if (role === least || role === 'admin') return null;
  return `This needs ${NEEDS[least]}, and you are ${role === 'operator' ? 'an' : 'a'} ${role}.`;
}

/** The same for diagnoses, deletions, leaks, pauses and counts, which reach across tenants. */
export function useFleetObstacle(): string | null {
  const { tenant } = useMe();
  if (tenant === null) return null;
  return `This needs an admin, an operator, or a viewer without a tenant. Your token is for the tenant ${tenant} alone.`;
}
