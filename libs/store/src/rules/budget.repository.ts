import { type Budget, budgetLimit, type Cluster, type Policy, SHOOTKEEPER } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { AuditRepository, SYSTEM_ACTOR } from '../audit/audit.repository.js';
import { Database } from '../database/database.js';
import { lockName } from './lock-name.js';
import { pauseEntry } from './pause-row.js';
import { DEFAULT_POLICY, rulesChanged } from './rules-of-cluster.js';

const TENANT_LOCK = 'tenant deletions';

/** One hourly count: a policy's deletions or forces, or a tenant's deletions. A budget's pause has the same fields. */
export type Account =
  { budget: Budget; policy: string; tenant: null } | { budget: 'deletions'; policy: null; tenant: string };

/** Distinct clusters of one policy and one tenant. */
type Spender = Pick<Cluster, 'policy' | 'tenant'> & { ids: string[] };

export class BudgetSpent extends Error {
  constructor(
    readonly account: Account,
    readonly limit: number,
    readonly spender: Spender,
  ) {
    super(`The hourly budget of ${account.budget} is spent`);
  }
}

/**
 * The hourly budgets. They count distinct clusters, so deleting and restoring one cluster many times uses one. One
 * lock for each budget makes its count exact across workers.
 */
@Injectable()
export class BudgetRepository {
  constructor(
    private readonly db: Database,
    private readonly audit: AuditRepository,
  ) {}

  /**
   * Counts the clusters, in the caller's transaction, or throws BudgetSpent. The tenant is judged first, so that its
   * excess takes nothing from the budget that it shares with others.
   */
  async spend(spender: Spender, budget: Budget): Promise<void> {
    const spent = await this.count(spender, budget, { adding: true });
    if (spent) throw spent;
  }

  async refund(clusterId: string, budget: Budget): Promise<void> {
    await this.db.client.budgetUse.deleteMany({ where: { clusterId, budget } });
  }

  async reset(account: Account): Promise<void> {
    const { budget, policy, tenant } = account;
    await lockName(this.db, tenant === null ? budget : TENANT_LOCK, policy ?? tenant);
    if (tenant === null) await this.db.client.budgetUse.deleteMany({ where: { policy, budget } });
    else await this.db.client.tenantDeletion.deleteMany({ where: { tenant } });
  }

  /** Starts the budget's pause, unless it is on already or an admin has lifted it meanwhile. */
  pauseIfSpent({ spender, account: { budget } }: BudgetSpent): Promise<void> {
    return this.db.transaction(async () => {
      const { client } = this.db;
      const spent = await this.count(spender, budget, { adding: false });
      if (!spent) return;
      const { account, limit } = spent;
      if (await client.pause.findFirst({ where: { ...account, liftedAt: null } })) return;
      const owner = account.tenant === null ? `policy ${account.policy}` : `tenant ${account.tenant}`;
      const reason = `the ${owner} has used its budget of ${limit} ${account.budget} an hour`;
      const scope = account.budget === 'forces' ? 'force' : 'deletions';
      const pause = await client.pause.create({ data: { ...account, scope, reason, actor: SHOOTKEEPER } });
      await this.audit.record(SYSTEM_ACTOR, pauseEntry('create', pause));
      await rulesChanged(client);
    });
  }

  /** Gives the first account that has no room for them all. The caller must then roll back what this has added. */
  private async count(spender: Spender, budget: Budget, { adding }: { adding: boolean }): Promise<BudgetSpent | null> {
    const { ids, policy, tenant } = spender;
    const limits = await this.lockLimits(spender, budget);
    const addsToTenant = adding && limits.tenant !== null;
    // A statement of its own, so that it sees what the last holder of the locks wrote.
    const [used] = await this.db.prepared<{ policy: number; tenant: number }>`
      WITH hour AS (SELECT statement_timestamp() - interval '1 hour' AS start),
      policy_pruned AS (
        DELETE FROM budget_uses WHERE ${adding} AND policy = ${policy} AND budget = ${budget}
          AND (cluster_id = ANY (${ids}::uuid[]) OR at <= (TABLE hour))
      ), policy_added AS (
        INSERT INTO budget_uses (policy, budget, cluster_id) SELECT ${policy}, ${budget}, unnest(${ids}::uuid[]) WHERE ${adding}
      ), tenant_pruned AS (
        DELETE FROM tenant_deletions
        WHERE ${addsToTenant} AND tenant = ${tenant} AND cluster_id <> ALL (${ids}::uuid[]) AND at <= (TABLE hour)
      ), tenant_added AS (
        INSERT INTO tenant_deletions (tenant, cluster_id) SELECT ${tenant}, unnest(${ids}::uuid[]) WHERE ${addsToTenant}
        ON CONFLICT (tenant, cluster_id) DO UPDATE SET at = excluded.at
      )
      SELECT
        (SELECT count(*)::int FROM budget_uses
         WHERE policy = ${policy} AND budget = ${budget} AND cluster_id <> ALL (${ids}::uuid[]) AND at > (TABLE hour)) AS policy,
        (SELECT count(*)::int FROM tenant_deletions
         WHERE tenant = ${tenant} AND cluster_id <> ALL (${ids}::uuid[]) AND at > (TABLE hour)) AS tenant`;
    if (limits.tenant !== null && used!.tenant + ids.length > limits.tenant)
      return new BudgetSpent({ budget: 'deletions', policy: null, tenant }, limits.tenant, spender);
    return used!.policy + ids.length <= limits.policy
      ? null
      : new BudgetSpent({ budget, policy, tenant: null }, limits.policy, spender);
  }

  /**
   * Takes the locks of `lockName`: the tenant's if it has a limit, and then the policy's. Only a closed cluster can have
   * outlived its policy.
   */
  private async lockLimits(
    { policy, tenant }: Spender,
    budget: Budget,
  ): Promise<{ policy: number; tenant: number | null }> {
    const [found] = await this.db.prepared<{ rules: Policy; tenant: number | null }>`
      WITH limited AS MATERIALIZED (
        SELECT (rules #> '{limits,deletionsPerHour}')::float8 AS most,
          pg_advisory_xact_lock(hashtext(${TENANT_LOCK}), hashtext(name))
        FROM tenants WHERE name = ${tenant} AND ${budget === 'deletions'} AND rules #> '{limits,deletionsPerHour}' IS NOT NULL
      )
      SELECT most AS tenant, pg_advisory_xact_lock(hashtext(${budget}), hashtext(${policy}))::text, coalesce(
        (SELECT rules FROM policies WHERE name = ${policy}),
        (SELECT rules FROM policies WHERE name = ${DEFAULT_POLICY})) AS rules
      FROM (SELECT min(most) AS most FROM limited) first`;
    return { policy: budgetLimit(found!.rules, budget), tenant: found!.tenant };
  }
}
