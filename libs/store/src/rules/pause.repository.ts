import type { Budget, PauseScope } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { IS_LIVE } from '../clusters/cluster-row.js';
import { Database } from '../database/database.js';
import type { Pause as PauseRow } from '../generated/client.js';
import { BudgetRepository } from './budget.repository.js';
import { COVERS, reconsider, rulesChanged } from './rules-of-cluster.js';

export type StoredPause = PauseRow & { scope: PauseScope };
export type NewPause = Pick<StoredPause, 'scope' | 'reason' | 'policy' | 'tenant' | 'actor'>;

/** Lifted pauses are kept, with who lifted them. */
@Injectable()
export class PauseRepository {
  constructor(
    private readonly db: Database,
    private readonly budgets: BudgetRepository,
  ) {}

  /** Once this has committed, no worker commits to a step that the pause covers. */
  start(data: NewPause): Promise<StoredPause> {
    return this.db.transaction(async () => {
      await rulesChanged(this.db.client);
      return (await this.db.client.pause.create({ data })) as StoredPause;
    });
  }

  async active({ after, take }: { after?: bigint; take?: number } = {}): Promise<StoredPause[]> {
    const where = { liftedAt: null, seq: { gt: after } };
    return (await this.db.client.pause.findMany({ where, orderBy: { seq: 'asc' }, take })) as StoredPause[];
  }

  /** How many live clusters a pause covers. */
  async coverage(id: string): Promise<number> {
    const [{ count }] = await this.db.client.$queryRaw<[{ count: number }]>`
      SELECT count(*)::int AS count FROM pauses p JOIN clusters c ON ${COVERS} WHERE p.id = ${id}::uuid AND ${IS_LIVE}`;
    return count;
  }

  /** Null if no such pause is on. Lifting a budget's pause resets its count. */
  lift(id: string, liftedBy: string): Promise<StoredPause | null> {
    return this.db.transaction(async () => {
      const { client } = this.db;
      const where = { id, liftedAt: null };
      const pause = (await client.pause.findFirst({ where })) as StoredPause | null;
      if (!pause) return null;
      if (pause.budget && pause.policy) await this.budgets.reset(pause.policy, pause.budget as Budget);
      await client.pause.updateMany({ where, data: { liftedAt: await this.db.now(), liftedBy } });
      await rulesChanged(client);
      await reconsider(client, { policy: pause.policy, tenant: pause.tenant, brakeLifted: true });
      return pause;
    });
  }
}
