import type { Principal, Role } from '@app/contract';
import { DomainError } from '../model/domain-error.js';
import type { Action } from '../model/command.js';

/** Roles are not one ladder: an operator may force a deletion, and may not create a cluster. */
const INCLUDED: Record<Role, Role[]> = {
  viewer: ['viewer'],
  provisioner: ['viewer', 'provisioner'],
  operator: ['viewer', 'operator'],
  admin: ['viewer', 'provisioner', 'operator', 'admin'],
};

export function hasRole(caller: Principal, least: Role): boolean {
  return INCLUDED[caller.role].includes(least);
}

export function maySeeTenant(caller: Principal, tenant: string): boolean {
  return caller.tenant === null || caller.tenant === tenant;
}

const LEAST_ROLE: Record<Action, Role> = {
  create: 'provisioner',
  update: 'provisioner',
  delete: 'provisioner',
  hibernate: 'provisioner',
  wake: 'provisioner',
  retry: 'provisioner',
  restore: 'provisioner',
  operations: 'provisioner',
  kubeconfig: 'provisioner',
  escalate: 'operator',
  adopt: 'admin',
  move: 'admin',
  revise: 'admin',
  release: 'admin',
  run_cleaner: 'admin',
};

const ONE: Record<Role, string> = {
  viewer: 'a viewer',
  provisioner: 'a provisioner',
  operator: 'an operator',
  admin: 'an admin',
};

/** Why the caller's role rules this action out, or null if it does not. */
export function roleObstacle(caller: Principal, action: Action): string | null {
  return missingRole(caller, LEAST_ROLE[action]);
}

/** The same for anything that needs this role. */
export function missingRole(caller: Principal, least: Role): string | null {
  const needed = least === 'admin' ? ONE.admin : `${ONE[least]} or an admin`;
  return hasRole(caller, least) ? null : `This needs ${needed}, and you are ${ONE[caller.role]}.`;
}

export function requireAdmin(caller: Principal, what: string): void {
  if (caller.role !== 'admin') throw DomainError.forbidden(`Only an admin may ${what}.`);
}
