import type { PauseScope } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { type AuditActor, AuditRepository } from '../audit/audit.repository.js';
import { Database } from '../database/database.js';
import { LIVE } from '../database/live.js';
import type { Pause as PauseRow } from '../generated/client.js';
import { type Account, BudgetRepository } from './budget.repository.js';
import { pauseEntry } from './pause-row.js';
import { reconsider, rulesChanged } from './rules-of-cluster.js';

export type StoredPause = PauseRow & { scope: PauseScope };
export type NewPause = Pick<StoredPause, 'scope' | 'reason' | 'policy' | 'tenant'>;

/** Lifted pauses are kept, with who lifted them. */
@Injectable()
export class PauseRepository {
  constructor(
    private readonly db: Database,
    private readonly budgets: BudgetRepository,
    private readonly audit: AuditRepository,
  ) {}

  /** Once this has committed, no worker commits to a step that the pause covers. */
  start(data: NewPause, by: AuditActor): Promise<StoredPause> {
    return this.db.transaction(async () => {
      await rulesChanged(this.db.client);
      const pause = await this.db.client.pause.create({ data: { ...data, actor: by.name } });
      await this.audit.record(by, pauseEntry('create', pause));
      return pause as StoredPause;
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
  lift(id: string, by: AuditActor): Promise<StoredPause | null> {
    return this.db.transaction(async () => {
      const { client } = this.db;
      const where = { id, liftedAt: null };
      const pause = (await client.pause.findFirst({ where })) as StoredPause | null;
      if (!pause) return null;
      if (pause.budget) await this.budgets.reset(pause as Account);
      const data = { liftedAt: await this.db.now(), liftedBy: by.name };
      // Someone else may have lifted it meanwhile.
      if ((await client.pause.updateMany({ where, data })).count === 0) return null;
      await this.audit.record(by, pauseEntry('delete', pause));
      await rulesChanged(client);
      await reconsider(client, { policy: pause.policy, tenant: pause.tenant, brakeLifted: true });
      return pause;
    });
  }
}
