import type { Cluster, Effect } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { CleanerRunRepository } from '../cleaners/cleaner-run.repository.js';
import { Database } from '../database/database.js';
import { GroupCommit, PACE_OF_PASSES } from '../database/group-commit.js';
import type { Prisma } from '../generated/client.js';
import { LeakRepository } from '../leaks/leak.repository.js';
import { BudgetRepository } from '../rules/budget.repository.js';
import {
  fitInQuota,
  type GivenChange,
  givenChange,
  insertIf,
  type Requested,
  updateIf,
  withHistory,
} from './change-statement.js';
import { changingColumns, DESIRED_COLUMNS, fixedColumns } from './cluster-row.js';

/** A pass writes only while it holds the lease, and while the rules are those that it decided under. */
interface Pass {
  id: string;
  rulesVersion: number;
  /** Gives the lease up. */
  end?: { seenDigest: string | null };
}

interface Write {
  id: string;
  change: Requested;
  given: GivenChange;
}

type Writes = [Write, ...Write[]];

/**
 * Changes can be stored together if they have the same effects on the same budgets, and grow under the same quota. Deletions
 * keep to themselves, so that they do not wait with a burst of other work.
 */
function laneOf({ effects, growth, cluster: { deletion, policy, tenant } }: Requested): string {
  if (effects.length > 0 || growth) return JSON.stringify([effects, growth?.limits, policy, tenant]);
  return deletion ? 'deletions' : 'others';
}

function fit([first, ...others]: Writes): Prisma.Sql {
  return fitInQuota([first.change, ...others.map(({ change }) => change)]);
}

/** The only code that writes a cluster, so that its row, its operations and its history always change together. */
@Injectable()
export class ChangeWriter {
  private readonly commits: Record<'inserts' | 'requests' | 'passes', GroupCommit<Write, true>>;

  constructor(
    private readonly db: Database,
    private readonly budgets: BudgetRepository,
    private readonly leaks: LeakRepository,
    private readonly cleanerRuns: CleanerRunRepository,
  ) {
    const update = (writes: Writes, ids: Prisma.Sql): Promise<(true | null)[]> =>
      this.write(writes, updateIf(fit(writes), ids));
    this.commits = {
      inserts: new GroupCommit(db, (writes) => this.write(writes, insertIf(fit(writes)))),
      requests: new GroupCommit(db, update),
      passes: new GroupCommit(db, update, PACE_OF_PASSES),
    };
  }

  /** Returns false, having written nothing, if its name, external id, plan, policy or room in a quota has gone. */
  async insert(change: Requested): Promise<boolean> {
    const { cluster } = change;
    const { id, spec, labels, annotations } = cluster;
    const row = { ...fixedColumns(cluster), spec, labels, annotations, ...changingColumns(cluster) };
    const given = givenChange(null, change, row);
    return (await this.commits.inserts.run({ id, change, given }, laneOf(change))) ?? false;
  }

  /** Returns false, having written nothing, unless the row is at `version`, `pass` may write, and policy and quota allow it. */
  async update(
    before: Cluster,
    change: Requested,
    { version, pass }: { version: number; pass?: Pass },
  ): Promise<boolean> {
    const { cluster } = change;
    const desired = DESIRED_COLUMNS.filter((column) => cluster[column] !== before[column]);
    const row = {
      ...changingColumns(cluster),
      ...Object.fromEntries(desired.map((column) => [column, cluster[column]])),
      seen_digest: pass?.end?.seenDigest,
    };
    const guards = { expected_version: version, pass: pass?.id, rules_version: pass?.rulesVersion, ends: !!pass?.end };
    const given = { ...givenChange(before, change, row), ...guards };
    // A cluster that grows waits for its row, so it goes alone.
    const lane = change.growth ? cluster.id : laneOf(change);
    return (await this.commits[pass ? 'passes' : 'requests'].run({ id: cluster.id, change, given }, lane)) ?? false;
  }

  /** The writes are of one lane. With effects, either all of them are made or none is. */
  private async write(writes: Writes, writeRows: Prisma.Sql): Promise<(true | null)[]> {
    const { effects, cluster } = writes[0].change;
    if (effects.length === 0) return this.writeWithHistory(writes, writeRows);
    const spender = { policy: cluster.policy, tenant: cluster.tenant, ids: [...new Set(writes.map(({ id }) => id))] };
    return this.db
      .transaction(async () => {
        // Budgets are locked before the rows, in the order in which lifting a pause takes them.
        for (const effect of effects) if (effect.type === 'spend') await this.budgets.spend(spender, effect.budget);
        const written = await this.writeWithHistory(writes, writeRows);
        if (written.includes(null)) throw new LostRace();
        for (const { change } of writes) for (const effect of effects) await this.carryOut(effect, change.cluster);
        return written;
      })
      .catch((error: unknown) => {
        if (error instanceof LostRace) return writes.map(() => null);
        throw error;
      });
  }

  /** The compare-and-swap, or the insert, and the outbox are one statement, so most changes need no transaction. */
  private async writeWithHistory(writes: Write[], writeRows: Prisma.Sql): Promise<(true | null)[]> {
    const changes = writes.map(({ given }) => given);
    const written = await this.db.prepared<{ n: number }>`${withHistory(changes, writeRows)}`;
    return writes.map((_write, index) => written.some(({ n }) => n === index) || null);
  }

  private async carryOut(effect: Effect, cluster: Cluster): Promise<void> {
    if (effect.type === 'refund') await this.budgets.refund(cluster.id, effect.budget);
    if (effect.type === 'reportLeak') await this.leaks.report(cluster, effect.cause);
    if (effect.type === 'runCleaners') {
      await this.cleanerRuns.request({
        clusterId: cluster.id,
        cleaners: effect.cleaners,
        trigger: 'unblock',
        actor: effect.actor,
      });
    }
  }
}

/** Rolls back the budget that a change spent before it found the row changed. */
class LostRace extends Error {}
