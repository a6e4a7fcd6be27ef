import type { Plan } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { IS_LIVE } from '../clusters/cluster-row.js';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';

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
    })) as Plan[];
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
      const users = await this.db.client.$queryRaw<{ name: string }[]>`
        SELECT name FROM clusters c WHERE ${IS_LIVE} AND c.plan = ${name} LIMIT 3`;
      if (users.length === 0) await this.db.client.plan.deleteMany({ where: { name } });
      return users.map((cluster) => `cluster ${cluster.name}`);
    });
  }
}
