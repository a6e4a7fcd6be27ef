import { Database, type DeletionStatistics, StatisticsRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DELETION_BOUNDS } from './families.js';

/** Longer than any write takes to commit, so that nothing can still arrive with an earlier time. */
const SETTLED_AFTER_MS = 10 * 60_000;
/** A restored database is reflected after this long at most. */
const RECOUNT_MS = 60 * 60_000;

/** Totals over all history. The past is counted once an hour, so a scrape reads only what is recent. */
@Injectable()
export class DeletionTotals {
  private past?: DeletionStatistics & { to: Date };

  constructor(
    private readonly db: Database,
    private readonly statistics: StatisticsRepository,
  ) {}

  async read(): Promise<DeletionStatistics> {
    const to = new Date((await this.db.now()).getTime() - SETTLED_AFTER_MS);
    if (!this.past || to.getTime() - this.past.to.getTime() > RECOUNT_MS) {
      this.past = { ...(await this.statistics.deletions({ to }, DELETION_BOUNDS)), to };
    }
    const { past } = this;
    const recent = await this.statistics.deletions({ from: past.to }, DELETION_BOUNDS);
    return { ended: [...past.ended, ...recent.ended], forces: [...past.forces, ...recent.forces] };
  }
}
