import type { Tenant, Usage } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { IS_LIVE } from '../database/live.js';
import { lookup } from '../database/lookups.js';
import type { Tenant as TenantRow } from '../generated/client.js';
import { lockName } from './lock-name.js';
import { liveClustersWith } from './users.js';

const RULES_OF_TENANT = lookup<Omit<Tenant, 'name'>>`SELECT rules FROM tenants WHERE name = k.key`;
const USAGE = lookup<Usage>`
  SELECT json_build_object('clusters', coalesce(sum(clusters), 0), 'nodes', coalesce(sum(nodes), 0))
  FROM tenant_usage WHERE tenant = k.key`;

function tenantOf({ name, rules }: Pick<TenantRow, 'name' | 'rules'>): Tenant {
  return { name, ...(rules as Omit<Tenant, 'name'>) };
}

@Injectable()
export class TenantRepository {
  constructor(private readonly db: Database) {}

  async find(name: string): Promise<Tenant | null> {
    const rules = await this.db.look(RULES_OF_TENANT, name);
    return rules && { name, ...rules };
  }

  /** Until the caller's transaction ends, nobody else can change the tenant. */
  async lock(name: string): Promise<Tenant | null> {
    await lockName(this.db, 'tenant', name);
    return this.find(name);
  }

  async list({ after, take }: { after?: string; take: number }): Promise<Tenant[]> {
    const where = { name: { gt: after } };
    return (await this.db.client.tenant.findMany({ where, orderBy: { name: 'asc' }, take })).map(tenantOf);
  }

  /** The tenants that give a role to any of these OIDC groups. */
  async withGroups(groups: string[]): Promise<Tenant[]> {
    const where = { groups: { hasSome: groups } };
    return (await this.db.client.tenant.findMany({ where, orderBy: { name: 'asc' } })).map(tenantOf);
  }

  async allLabels(): Promise<unknown[]> {
    return this.db.prepared`SELECT name, rules -> 'labels' AS labels FROM tenants ORDER BY name`;
  }

  /** The clusters that have not taken their tenant's labels yet, but for those whose Shoot is being deleted. */
  async clustersWithOtherLabels(take: number): Promise<string[]> {
    const rows = await this.db.client.$queryRaw<{ id: string }[]>`
      SELECT c.id FROM clusters c LEFT JOIN tenants t ON t.name = c.tenant
      WHERE ${IS_LIVE} AND c.state NOT IN ('deleting', 'force_deleting')
        AND coalesce(c.terms -> 'tenantLabels', '{}') <> coalesce(t.rules -> 'labels', '{}')
      LIMIT ${take}`;
    return rows.map(({ id }) => id);
  }

  async put({ name, ...rules }: Tenant): Promise<void> {
    const update = { rules, groups: [...rules.groups.provisioner, ...rules.groups.viewer] };
    await this.db.client.tenant.upsert({ where: { name }, create: { name, ...update }, update });
  }

  /** Returns what still belongs to the tenant. Only if that is nothing is it removed. */
  remove(name: string): Promise<string[]> {
    return this.db.transaction(async () => {
      await lockName(this.db, 'tenant', name);
      const users = await liveClustersWith(this.db.client, { tenant: name });
      if (users.length === 0) await this.db.client.tenant.deleteMany({ where: { name } });
      return users;
    });
  }

  async usageOf(name: string): Promise<Usage> {
    return (await this.db.look(USAGE, name))!;
  }
}
