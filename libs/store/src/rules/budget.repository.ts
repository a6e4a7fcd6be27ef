import { type Budget, budgetLimit, type Cluster, type Policy, SHOOTKEEPER } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { AuditRepository } from '../audit/audit.repository.js';
import { Database } from '../database/database.js';
import { lockName } from './lock-name.js';
import { pauseEntry } from './pause-row.js';
import { DEFAULT_POLICY, rulesChanged } from './rules-of-cluster.js';
import { TenantRepository } from './tenant.repository.js';

const HOUR_MS = 3_600_000;

/** One hourly count: a policy's deletions or forces, or a tenant's deletions. A budget's pause has the same fields. */
export type Account =
  { budget: Budget; policy: string; tenant: null } | { budget: 'deletions'; policy: null; tenant: string };

export class BudgetSpent extends Error {
  constructor(
    readonly account: Account,
    readonly clusterId: string,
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
    private readonly tenants: TenantRepository,
    private readonly audit: AuditRepository,
  ) {}

  /**
   * Counts the cluster, in the caller's transaction, or throws BudgetSpent. The tenant is judged first, so that its
   * excess takes nothing from the budget that it shares with others.
   */
  async spend({ id, policy, tenant }: Pick<Cluster, 'id' | 'policy' | 'tenant'>, budget: Budget): Promise<void> {
    if (budget === 'deletions') await this.count({ budget, policy: null, tenant }, id);
    await this.count({ budget, policy, tenant: null }, id);
  }

  async refund(clusterId: string, budget: Budget): Promise<void> {
    await this.db.client.budgetUse.deleteMany({ where: { clusterId, budget } });
  }

  async reset(account: Account): Promise<void> {
    await this.lock(account);
    const { budget, policy, tenant } = account;
    if (tenant === null) await this.db.client.budgetUse.deleteMany({ where: { policy, budget } });
    else await this.db.client.tenantDeletion.deleteMany({ where: { tenant } });
  }

  /** Starts the budget's pause, unless it is on already or an admin has lifted it meanwhile. */
  pauseIfSpent({ account, clusterId }: BudgetSpent): Promise<void> {
    return this.db.transaction(async () => {
      const { client } = this.db;
      const limit = await this.limitOf(account);
      await this.lock(account);
      if (limit === undefined || (await this.hasRoom(account, clusterId, limit, await this.db.now()))) return;
      if (await client.pause.findFirst({ where: { ...account, liftedAt: null } })) return;
      const owner = account.tenant === null ? `policy ${account.policy}` : `tenant ${account.tenant}`;
      const reason = `the ${owner} has used its budget of ${limit} ${account.budget} an hour`;
      const scope = account.budget === 'forces' ? 'force' : 'deletions';
      const pause = await client.pause.create({ data: { ...account, scope, reason, actor: SHOOTKEEPER } });
      await this.audit.record({ name: SHOOTKEEPER, credentialId: null }, pauseEntry('create', pause));
      await rulesChanged(client);
    });
  }

  private async count(account: Account, clusterId: string): Promise<void> {
    const limit = await this.limitOf(account);
    if (limit === undefined) return;
    await this.lock(account);
    const at = await this.db.now();
    if (!(await this.hasRoom(account, clusterId, limit, at))) throw new BudgetSpent(account, clusterId);
    const { budgetUse, tenantDeletion } = this.db.client;
    const { budget, policy, tenant } = account;
    const outdated = [{ clusterId }, { at: { lte: anHourBefore(at) } }];
    if (tenant === null) {
      await budgetUse.deleteMany({ where: { policy, budget, OR: outdated } });
      await budgetUse.createMany({ data: { policy, budget, clusterId, at } });
    } else {
      await tenantDeletion.deleteMany({ where: { tenant, OR: outdated } });
      await tenantDeletion.createMany({ data: { tenant, clusterId, at } });
    }
  }

  private async hasRoom(account: Account, clusterId: string, limit: number, now: Date): Promise<boolean> {
    const { budgetUse, tenantDeletion } = this.db.client;
    const { budget, policy, tenant } = account;
    const others = { clusterId: { not: clusterId }, at: { gt: anHourBefore(now) } };
    const used = await (tenant === null
      ? budgetUse.count({ where: { policy, budget, ...others } })
      : tenantDeletion.count({ where: { tenant, ...others } }));
    return used < limit;
  }

  /** Undefined for a tenant that has no such limit. Only a closed cluster can have outlived its policy. */
  private async limitOf({ budget, policy, tenant }: Account): Promise<number | undefined> {
    if (tenant !== null) return (await this.tenants.find(tenant))?.limits.deletionsPerHour;
    const policies = this.db.client.policy;
    const { rules } =
      (await policies.findUnique({ where: { name: policy } })) ??
      (await policies.findUniqueOrThrow({ where: { name: DEFAULT_POLICY } }));
    return budgetLimit(rules as unknown as Policy, budget);
  }

  private lock({ budget, policy, tenant }: Account): Promise<void> {
    return lockName(this.db.client, tenant === null ? budget : 'tenant deletions', policy ?? tenant);
  }
}

function anHourBefore(time: Date): Date {
  return new Date(time.getTime() - HOUR_MS);
}
