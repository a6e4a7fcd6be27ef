import { type Budget, budgetLimit, type Cluster, type Policy, SHOOTKEEPER } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';
import { DEFAULT_POLICY, rulesChanged } from './rules-of-cluster.js';

export class BudgetSpent extends Error {
  constructor(readonly budget: Budget) {
    super(`The hourly budget of ${budget} is spent`);
  }
}

/** A policy's two hourly budgets. One lock for each makes the count exact across workers. */
@Injectable()
export class BudgetRepository {
  constructor(private readonly db: Database) {}

  /** Counts one more, in the caller's transaction, or throws BudgetSpent. */
  async spend({ id: clusterId, policy }: Cluster, budget: Budget): Promise<void> {
    await this.lock(policy, budget);
    if ((await this.standing(policy, budget)).spent) throw new BudgetSpent(budget);
    await this.db.client.$executeRaw`${PREPARED}
      WITH expired AS (
        DELETE FROM budget_uses WHERE policy = ${policy} AND budget = ${budget} AND at <= now() - interval '1 hour')
      INSERT INTO budget_uses (policy, budget, cluster_id) VALUES (${policy}, ${budget}, ${clusterId}::uuid)`;
  }

  async refund(clusterId: string, budget: Budget): Promise<void> {
    await this.db.client.budgetUse.deleteMany({ where: { clusterId, budget } });
  }

  async reset(policy: string, budget: Budget): Promise<void> {
    await this.lock(policy, budget);
    await this.db.client.budgetUse.deleteMany({ where: { policy, budget } });
  }

  /** Starts the budget's pause, unless it is on already or an admin has lifted it meanwhile. */
  pauseIfSpent(policy: string, budget: Budget): Promise<void> {
    return this.db.transaction(async () => {
      await this.lock(policy, budget);
      const { limit, spent } = await this.standing(policy, budget);
      if (!spent || (await this.db.client.pause.findFirst({ where: { policy, budget, liftedAt: null } }))) return;
      const reason = `the policy ${policy} has used its budget of ${limit} ${budget} an hour`;
      const scope = budget === 'forces' ? 'force' : 'deletions';
      await this.db.client.pause.create({ data: { scope, reason, policy, budget, actor: SHOOTKEEPER } });
      await rulesChanged(this.db.client);
    });
  }

  private async lock(policy: string, budget: Budget): Promise<void> {
    await this.db.client.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${budget}), hashtext(${policy}))`;
  }

  private async standing(policy: string, budget: Budget): Promise<{ limit: number; spent: boolean }> {
    const [{ rules, used }] = await this.db.client.$queryRaw<[{ rules: Policy; used: number }]>`${PREPARED}
      SELECT rules, (
        SELECT count(*)::int FROM budget_uses
        WHERE policy = ${policy} AND budget = ${budget} AND at > now() - interval '1 hour') AS used
      FROM policies WHERE name IN (${policy}, ${DEFAULT_POLICY}) ORDER BY name = ${policy} DESC LIMIT 1`;
    const limit = budgetLimit(rules, budget);
    return { limit, spent: used >= limit };
  }
}
