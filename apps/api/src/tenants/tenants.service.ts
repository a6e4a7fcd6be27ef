import { Namespaces } from '@app/commands';
import {
  type PageQuery,
  Tenant as TenantName,
  type TenantInput,
  type TenantList,
  type TenantResource,
} from '@app/contract';
import type { Tenant } from '@app/lifecycle';
import { Database, PlanRepository, TenantRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { paginate, Problem } from '../http/index.js';
import { checkRepeatedName, refuseIfUsed } from '../rules/named.js';

@Injectable()
export class TenantsService {
  constructor(
    private readonly db: Database,
    private readonly tenants: TenantRepository,
    private readonly plans: PlanRepository,
    private readonly namespaces: Namespaces,
  ) {}

  async list(query: PageQuery): Promise<TenantList> {
    const { items, next } = await paginate(query, {
      position: TenantName,
      fetch: (after, take) => this.tenants.list({ after, take }),
      positionOf: ({ name }) => name,
      view: (tenant) => tenant,
    });
    const views: TenantResource[] = [];
    // One at a time, so that a long page does not take every connection.
    for (const tenant of items) views.push(await this.view(tenant));
    return { items: views, next };
  }

  async get(name: string): Promise<TenantResource> {
    const tenant = await this.tenants.find(name);
    if (!tenant) throw Problem.notFound(`There is no tenant ${name}. GET /v1/admin/tenants lists them.`);
    return this.view(tenant);
  }

  put(name: string, input: TenantInput, dryRun: boolean): Promise<TenantResource> {
    checkRepeatedName(name, input.name);
    const { namespaces, plans, limits, labels, groups } = input;
    const tenant = { name, namespaces, plans, limits, labels, groups };
    namespaces?.forEach((namespace, index) => this.namespaces.resolve(namespace, `namespaces[${index}]`));
    return this.db.transaction(async () => {
      const missing = await this.plans.missing(plans ?? []);
      if (missing.length > 0)
        throw Problem.invalidField('plans', `there is no plan ${missing.join(', ')}; store it first`);
      if (!dryRun) await this.tenants.put(tenant);
      return this.view(tenant);
    });
  }

  async remove(name: string): Promise<TenantResource> {
    const tenant = await this.get(name);
    refuseIfUsed(`tenant ${name}`, await this.tenants.remove(name));
    return tenant;
  }

  private async view(tenant: Tenant): Promise<TenantResource> {
    return { ...tenant, usage: await this.tenants.usageOf(tenant.name) };
  }
}
