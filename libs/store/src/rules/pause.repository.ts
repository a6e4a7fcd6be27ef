import type { PauseScope } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Pause as PauseRow } from '../generated/client.js';
import { type Account, BudgetRepository } from './budget.repository.js';
import { reconsider, rulesChanged } from './rules-of-cluster.js';
import { LIVE } from './users.js';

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
  coverage({ policy, tenant }: StoredPause): Promise<number> {
    return this.db.client.cluster.count({
      where: { policy: policy ?? undefined, tenant: tenant ?? undefined, ...LIVE },
    });
  }

  /** Null if no such pause is on. Lifting a budget's pause resets its count. */
  lift(id: string, liftedBy: string): Promise<StoredPause | null> {
    return this.db.transaction(async () => {
      const { client } = this.db;
      const where = { id, liftedAt: null };
      const pause = (await client.pause.findFirst({ where })) as StoredPause | null;
      if (!pause) return null;
      if (pause.budget) await this.budgets.reset(pause as Account);
      await client.pause.updateMany({ where, data: { liftedAt: await this.db.now(), liftedBy } });
      await rulesChanged(client);
      await reconsider(client, { policy: pause.policy, tenant: pause.tenant, brakeLifted: true });
      return pause;
    });
  }
}
