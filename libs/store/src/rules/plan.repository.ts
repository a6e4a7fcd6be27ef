import type { Plan } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';
import { A_FEW_NAMES, liveClustersWith } from './users.js';

@Injectable()
export class PlanRepository {
  constructor(private readonly db: Database) {}

  async find(name: string): Promise<Plan | null> {
    const [plan] = await this.db.client.$queryRaw<Plan[]>`${PREPARED}
      SELECT name, spec, overridable, policy FROM plans WHERE name = ${name}`;
    return plan ?? null;
  }

  async list({ after, take }: { after?: string; take: number }): Promise<Plan[]> {
    return (await this.db.client.plan.findMany({
      where: { name: { gt: after } },
      orderBy: { name: 'asc' },
      take,
      omit: { bounds: true, revision: true },
    })) as Plan[];
  }

  async missing(names: string[]): Promise<string[]> {
    const found = await this.db.client.plan.findMany({ where: { name: { in: names } }, select: { name: true } });
    return [...new Set(names).difference(new Set(found.map(({ name }) => name)))];
  }

  /** Existing clusters keep the spec that they were created with. */
  async put(plan: Plan): Promise<void> {
    // Writing the name too would wait for every transaction that is using the plan.
    const { name, ...update } = plan;
    await this.db.client.plan.upsert({ where: { name }, create: plan, update });
  }

  /** Returns what still uses the plan. Only if that is nothing is it removed. */
  remove(name: string): Promise<string[]> {
    return this.db.transaction(async () => {
      await this.db.client.$executeRaw`SELECT FROM plans WHERE name = ${name} FOR UPDATE`;
      const where = { rules: { path: ['plans'], array_contains: [name] } };
      const tenants = await this.db.client.tenant.findMany({ where, ...A_FEW_NAMES });
      const clusters = await liveClustersWith(this.db.client, { plan: name });
      const users = [...tenants.map((tenant) => `tenant ${tenant.name}`), ...clusters];
      if (users.length === 0) await this.db.client.plan.deleteMany({ where: { name } });
      return users;
    });
  }
}
