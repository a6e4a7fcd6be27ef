import { DomainError, Namespaces, refuseAny } from '@app/commands';
import {
  type Me,
  type PageQuery,
  type Principal,
  Tenant as TenantName,
  type TenantInput,
  type TenantList,
  type TenantResource,
} from '@app/contract';
import { labelFaults, type Tenant } from '@app/lifecycle';
import { PlanRepository, TenantRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { pageByName } from '../http/index.js';
import { checkRepeatedName, found, NamedChanges } from '../resources/named-changes.js';

@Injectable()
export class TenantsService {
  constructor(
    private readonly changes: NamedChanges,
    private readonly tenants: TenantRepository,
    private readonly plans: PlanRepository,
    private readonly namespaces: Namespaces,
  ) {}

  async list(query: PageQuery): Promise<TenantList> {
    const { items, next } = await pageByName(query, (after, take) => this.tenants.list({ after, take }), TenantName);
    // One at a time, so that a long page does not take every connection.
    return { items: await Array.fromAsync(items, (tenant) => this.view(tenant)), next };
  }

  async get(name: string): Promise<TenantResource> {
    return this.view(found('tenant', name, await this.tenants.find(name)));
  }

  async put(caller: Principal, name: string, input: TenantInput, dryRun: boolean): Promise<TenantResource> {
    checkRepeatedName(name, input.name);
    const { usage: _usage, ...rules } = input;
    const tenant: Tenant = { name, ...rules };
    tenant.namespaces?.forEach((namespace, index) => this.namespaces.resolve(namespace, `namespaces[${index}]`));
    refuseAny(labelFaults(tenant.labels));
    await this.changes.put(caller, { kind: 'tenant', repository: this.tenants, name, dryRun }, async () => {
      const missing = await this.plans.missing(tenant.plans ?? []);
      if (missing.length > 0)
        throw DomainError.invalidField('plans', `there is no plan ${missing.join(', ')}; store it first`);
      if (!dryRun) await this.tenants.put(tenant);
      return tenant;
    });
    return this.view(tenant);
  }

  async remove(caller: Principal, name: string): Promise<TenantResource> {
    return this.view(await this.changes.remove(caller, { kind: 'tenant', repository: this.tenants }, name));
  }

  async me(caller: Principal): Promise<Me> {
    if (caller.tenant === null) return caller;
    const tenant = await this.tenants.find(caller.tenant);
    return { ...caller, usage: await this.tenants.usageOf(caller.tenant), limits: tenant?.limits };
  }

  private async view(tenant: Tenant): Promise<TenantResource> {
    return { ...tenant, usage: await this.tenants.usageOf(tenant.name) };
  }
}
