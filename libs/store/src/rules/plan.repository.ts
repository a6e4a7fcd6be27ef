import type { Base, Cluster, Plan } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { lookup } from '../database/lookups.js';
import type { Plan as PlanRow } from '../generated/client.js';
import { lockName } from './lock-name.js';
import { A_FEW_NAMES, liveClustersWith } from './users.js';

const PLAN = lookup<PlanRow>`
  SELECT to_json(p) FROM (SELECT name, revision, spec, overridable, policy, bounds FROM plans WHERE name = k.key) p`;

function planOf({ bounds, ...columns }: PlanRow): Plan {
  return { ...columns, ...(bounds as object) } as Plan;
}

@Injectable()
export class PlanRepository {
  constructor(private readonly db: Database) {}

  async find(name: string): Promise<Plan | null> {
    const row = await this.db.look(PLAN, name);
    return row && planOf(row);
  }

  /** Until the caller's transaction ends, nobody else can change the plan. */
  async lock(name: string): Promise<Plan | null> {
    await lockName(this.db, 'plan', name);
    return this.find(name);
  }

  /** A cluster's plan as it was at the cluster's revision. */
  async baseOf({ plan, planRevision: revision }: Pick<Cluster, 'plan' | 'planRevision'>): Promise<Base | null> {
    if (plan === null || revision === null) return null;
    const row = await this.db.client.planRevision.findUnique({ where: { plan_revision: { plan, revision } } });
    return row && ({ spec: row.spec, policy: row.policy, ...(row.bounds as object) } as Base);
  }

  /** `among` leaves out the plans that it does not name. */
  async list({ after, take, among }: { after?: string; take: number; among?: string[] }): Promise<Plan[]> {
    const where = { name: { gt: after, in: among } };
    return (await this.db.client.plan.findMany({ where, orderBy: { name: 'asc' }, take })).map(planOf);
  }

  /** The names that no plan has. Inside a transaction, the others cannot be removed until it ends. */
  async missing(names: string[]): Promise<string[]> {
    const found = await this.db.client.$queryRaw<{ name: string }[]>`
      SELECT name FROM plans WHERE name = ANY (${names}::text[]) FOR KEY SHARE`;
    return [...new Set(names).difference(new Set(found.map(({ name }) => name)))];
  }

  /** A change raises the plan's revision. Existing clusters keep the spec that they have. */
  async put(plan: Omit<Plan, 'revision'> & Partial<Plan>): Promise<Plan> {
    const { name, revision: _revision, spec, overridable, policy, ...bounds } = plan;
    // Writing the name too would wait for every transaction that is using the plan.
    const update = { spec, overridable, policy, bounds: bounds as object };
    return planOf(await this.db.client.plan.upsert({ where: { name }, create: { name, ...update }, update }));
  }

  /** Returns what still uses the plan. Only if that is nothing is it removed. */
  remove(name: string): Promise<string[]> {
    return this.db.transaction(async () => {
      await this.db.client.$executeRaw`SELECT FROM plans WHERE name = ${name} FOR UPDATE`;
      const where = { rules: { path: ['plans'], array_contains: [name] } };
      const tenants = await this.db.client.tenant.findMany({ where, ...A_FEW_NAMES });
      // A cluster goes back to the plan that it has left, if the garden refuses the move.
      const hasJustLeft = { work: { path: ['edit', 'basis', 'plan'], equals: name } };
      const clusters = await liveClustersWith(this.db.client, { OR: [{ plan: name }, hasJustLeft] });
      const users = [...tenants.map((tenant) => `tenant ${tenant.name}`), ...clusters];
      if (users.length === 0) await this.db.client.plan.deleteMany({ where: { name } });
      return users;
    });
  }
}
