import type { Tenant, Usage } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { IS_LIVE } from '../clusters/cluster-row.js';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';
import { Prisma, type Tenant as TenantRow } from '../generated/client.js';
import { liveClustersWith } from './users.js';

function tenantOf({ name, rules }: Pick<TenantRow, 'name' | 'rules'>): Tenant {
  return { name, ...(rules as Omit<Tenant, 'name'>) };
}

/** The same sum as `nodesOf`. It is taken from the spec, so that it is right whichever release wrote the row. */
function nodesIn(spec: string): Prisma.Sql {
  return Prisma.raw(`(SELECT coalesce(sum(maximum::numeric), 0)
    FROM jsonb_path_query((${spec} -> 'provider' -> 'workers')::jsonb, 'strict $[*] ? (@.maximum > 0).maximum', '{}', true) maximum)`);
}

/** Until a change is on the Shoot the garden may refuse it, and then the size from before the change comes back. */
const NODES = Prisma.sql`greatest(${nodesIn('c.spec')},
  CASE WHEN c.shoot_uid IS NOT NULL THEN ${nodesIn(`c.work -> 'edit' -> 'before' -> 'spec'`)} END)`;

@Injectable()
export class TenantRepository {
  constructor(private readonly db: Database) {}

  async find(name: string): Promise<Tenant | null> {
    const row = await this.db.client.tenant.findUnique({ where: { name } });
    return row && tenantOf(row);
  }

  /** Until the caller's transaction ends, nobody else can lock or change the tenant. That makes its quota exact. */
  async lock(name: string): Promise<Tenant | null> {
    const [row] = await this.db.client.$queryRaw<TenantRow[]>`${PREPARED}
      SELECT name, rules FROM tenants WHERE name = ${name} FOR UPDATE`;
    return row ? tenantOf(row) : null;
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

  async put({ name, ...rules }: Tenant): Promise<void> {
    const update = { rules, groups: [...rules.groups.provisioner, ...rules.groups.viewer] };
    await this.db.client.tenant.upsert({ where: { name }, create: { name, ...update }, update });
  }

  /** Returns what still belongs to the tenant. Only if that is nothing is it removed. */
  remove(name: string): Promise<string[]> {
    return this.db.transaction(async () => {
      await this.lock(name);
      const users = await liveClustersWith(this.db.client, { tenant: name });
      if (users.length === 0) await this.db.client.tenant.deleteMany({ where: { name } });
      return users;
    });
  }

  async usageOf(name: string): Promise<Usage> {
    const [usage] = await this.db.client.$queryRaw<[Usage]>`
      SELECT count(*)::int AS clusters, coalesce(sum(${NODES}), 0)::float8 AS nodes
      FROM clusters c WHERE c.tenant = ${name} AND ${IS_LIVE}`;
    return usage;
  }
}
