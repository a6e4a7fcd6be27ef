import { approvalsNeeded, DEFAULT_WARN_SECONDS, type Policy, sameJson } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { lockName } from './lock-name.js';
import { DEFAULT_POLICY, reconsider, rulesChanged } from './rules-of-cluster.js';
import { A_FEW_NAMES, liveClustersWith } from './users.js';

export type NamedPolicy = Policy & { name: string; force: { approvals: number } };

/** A policy that release 0.1.0 stored lacks these three fields. */
function policyOf(name: string, rules: Policy): NamedPolicy {
  return {
    name,
    holdNameWhileLeaking: false,
    warnSeconds: DEFAULT_WARN_SECONDS,
    ...rules,
    force: { ...rules.force, approvals: approvalsNeeded(rules) },
  };
}

@Injectable()
export class PolicyRepository {
  constructor(private readonly db: Database) {}

  /** Inside a transaction, the policy cannot be removed until it ends. */
  async find(name: string): Promise<NamedPolicy | null> {
    const [row] = await this.db.client.$queryRaw<{ rules: Policy }[]>`
      SELECT rules FROM policies WHERE name = ${name} FOR KEY SHARE`;
    return row ? policyOf(name, row.rules) : null;
  }

  /** Until the caller's transaction ends, nobody else can change the policy. */
  async lock(name: string): Promise<NamedPolicy | null> {
    await lockName(this.db, 'policy', name);
    return this.find(name);
  }

  async list({ after, take }: { after?: string; take: number }): Promise<NamedPolicy[]> {
    const rows = await this.db.client.policy.findMany({
      where: { name: { gt: after } },
      orderBy: { name: 'asc' },
      take,
    });
    return rows.map(({ name, rules }) => policyOf(name, rules as unknown as Policy));
  }

  /** The change reaches deletions under way. */
  put(policy: NamedPolicy): Promise<void> {
    return this.db.transaction(async () => {
      if (sameJson(await this.find(policy.name), policy)) return;
      const { name, ...rules } = policy;
      await this.db.client.policy.upsert({ where: { name }, create: { name, rules }, update: { rules } });
      await rulesChanged(this.db.client);
      await reconsider(this.db.client, { policy: name, tenant: null, brakeLifted: false });
    });
  }

  /** Returns what still uses the policy. Only if that is nothing is it removed. */
  remove(name: string): Promise<string[]> {
    return this.db.transaction(async () => {
      if (name === DEFAULT_POLICY) return ['every cluster that names no other'];
      await this.db.client.$executeRaw`SELECT FROM policies WHERE name = ${name} FOR UPDATE`;
      const where = { policy: name };
      const plans = await this.db.client.plan.findMany({ where, orderBy: { name: 'asc' }, ...A_FEW_NAMES });
      const users = [...plans.map((plan) => `plan ${plan.name}`), ...(await liveClustersWith(this.db.client, where))];
      if (users.length === 0) await this.db.client.policy.deleteMany({ where: { name } });
      return users;
    });
  }
}
