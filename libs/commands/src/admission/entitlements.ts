import { ServiceSettings } from '@app/config';
import { DEFAULT_TENANT, type Principal } from '@app/contract';
import { type Cluster, exceededLimit, type Tenant, unrestrictedTenant, type Usage } from '@app/lifecycle';
import { type Growth, TenantRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Namespaces } from '../garden/namespaces.js';
import { DomainError } from '../model/domain-error.js';
import { maySeeTenant } from './roles.js';

function notEntitled({ name }: Tenant, what: string, allowed: string[]): DomainError {
  const message = `The tenant ${name} may not use the ${what}. It may use: ${allowed.join(', ') || 'none'}.`;
  return DomainError.forbidden(message, 'not_entitled');
}

type Place = Pick<Cluster, 'plan'> & { namespace?: string };

/** A cluster without a plan, which only an admin can make, uses none of the tenant's plans. */
export function entitlementObstacle(tenant: Tenant, { namespace, plan }: Place): DomainError | null {
  const { namespaces, plans } = tenant;
  if (plan !== null && plans && !plans.includes(plan)) return notEntitled(tenant, `plan ${plan}`, plans);
  if (namespace === undefined || !namespaces || namespaces.includes(namespace)) return null;
  return notEntitled(tenant, `namespace ${namespace}`, namespaces);
}

/** What a tenant may use, and how much of it. These checks bind admins too. */
@Injectable()
export class Entitlements {
  constructor(
    private readonly settings: ServiceSettings,
    private readonly tenants: TenantRepository,
    private readonly namespaces: Namespaces,
  ) {}

  async find(name: string): Promise<Tenant> {
    return (await this.tenants.find(name)) ?? unrestrictedTenant(name);
  }

  /** The tenant that a request gives a cluster or a token to. */
  async require(name: string): Promise<Tenant> {
    const tenant = await this.tenants.find(name);
    if (tenant || this.settings.tenants === 'open') return tenant ?? unrestrictedTenant(name);
    const message = `there is no tenant ${name}, and this installation takes declared tenants only; an admin can declare it`;
    throw DomainError.invalidField('tenant', message);
  }

  /** The tenant through whose eyes a caller sees plans. Someone of the whole fleet sees all, unless they name one. */
  async viewOf(caller: Principal, name = caller.tenant): Promise<Tenant> {
    if (name === null) return unrestrictedTenant(DEFAULT_TENANT);
    if (!maySeeTenant(caller, name)) throw DomainError.forbidden(`You may ask only for the tenant ${caller.tenant}.`);
    return this.find(name);
  }

  /** Those of the tenant's namespaces that this installation manages. */
  namespacesOf(tenant: Tenant): string[] {
    const { all } = this.namespaces;
    return tenant.namespaces?.filter((namespace) => all.includes(namespace)) ?? all;
  }

  /** The namespace that a request of this tenant's means, or a refusal. */
  namespaceFor(tenant: Tenant, asked: string | undefined): string {
    const namespace = asked ?? tenant.namespaces?.[0] ?? this.namespaces.resolve(undefined);
    this.admit(tenant, { namespace, plan: null });
    return this.namespaces.resolve(namespace);
  }

  admit(tenant: Tenant, place: Place): void {
    const obstacle = entitlementObstacle(tenant, place);
    if (obstacle) throw obstacle;
  }

  /** The statement that stores the change checks the result again, under a lock that makes the count exact across apis. */
  async admitGrowth(tenant: Tenant, added: Usage, alongside?: Usage): Promise<Growth | undefined> {
    if (!(['clusters', 'nodes'] as const).some((kind) => added[kind] > 0 && kind in tenant.limits)) return undefined;
    const { clusters, nodes } = await this.tenants.usageOf(tenant.name);
    const usage = { clusters: clusters + (alongside?.clusters ?? 0), nodes: nodes + (alongside?.nodes ?? 0) };
    const quota = exceededLimit(tenant, usage, added);
    if (!quota) return { added, limits: tenant.limits };
    const [limit, used, requested] = [tenant.limits[quota], usage[quota], added[quota]];
    const message =
      `The tenant ${tenant.name} uses ${used} of its ${limit} ${quota}, and this asks for ${requested} more. ` +
      'A cluster counts until its Shoot is gone. Free some, or ask an admin to raise the limit.';
    throw DomainError.conflict('quota_exceeded', message, { quota, limit, used, requested });
  }
}
