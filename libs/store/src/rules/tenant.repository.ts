import type { Tenant, Usage } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { IS_LIVE } from '../database/live.js';
import { PREPARED } from '../database/prepared.js';
import type { Tenant as TenantRow } from '../generated/client.js';
import { lockName } from './lock-name.js';
import { liveClustersWith } from './users.js';

function tenantOf({ name, rules }: Pick<TenantRow, 'name' | 'rules'>): Tenant {
  return { name, ...(rules as Omit<Tenant, 'name'>) };
}

@Injectable()
export class TenantRepository {
  constructor(private readonly db: Database) {}

  async find(name: string): Promise<Tenant | null> {
    return (await this.named([name]))[0] ?? null;
  }

  async named(names: string[]): Promise<Tenant[]> {
    if (names.length === 0) return [];
    const rows = await this.db
      .sharedRead<TenantRow>`SELECT name, rules FROM tenants WHERE name = ANY (${names}::text[])`;
    return rows.map(tenantOf);
  }

  /** Until the caller's transaction ends, nobody else can change the tenant. */
  async lock(name: string): Promise<Tenant | null> {
    await lockName(this.db.client, 'tenant', name);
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
    return this.db.client.$queryRaw`${PREPARED} SELECT name, rules -> 'labels' AS labels FROM tenants ORDER BY name`;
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
      await lockName(this.db.client, 'tenant', name);
      const users = await liveClustersWith(this.db.client, { tenant: name });
      if (users.length === 0) await this.db.client.tenant.deleteMany({ where: { name } });
      return users;
    });
  }

  /**
   * Until the caller's transaction ends, nobody else can add to this usage under a limit. A cluster that is about to
   * change is locked first: a request that has lost a race for it holds it already, and the other order would deadlock.
   */
  async lockUsage(name: string, clusterId?: string): Promise<Usage> {
    if (clusterId)
      await this.db.client.$executeRaw`SELECT FROM clusters WHERE id = ${clusterId}::uuid FOR NO KEY UPDATE`;
    await lockName(this.db.client, 'tenant', name);
    return this.usageOf(name);
  }

  async usageOf(name: string): Promise<Usage> {
    const [usage] = await this.db.client.$queryRaw<[Usage]>`${PREPARED}
      SELECT coalesce(sum(clusters), 0)::int AS clusters, coalesce(sum(nodes), 0)::float8 AS nodes
      FROM tenant_usage WHERE tenant = ${name}`;
    return usage;
  }
}
