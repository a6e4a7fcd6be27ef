import { type Change, type Cluster, type Time, type Unblocking } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { CleanerRunRepository } from '../cleaners/cleaner-run.repository.js';
import { Database } from '../database/database.js';
import { type DueRow, LeasedTable, type LeaseKey } from '../database/leased-table.js';
import { PREPARED } from '../database/prepared.js';
import { Prisma } from '../generated/client.js';
import { BudgetRepository, BudgetSpent } from '../rules/budget.repository.js';
import { parseRules, type Rules, RULES } from '../rules/rules-of-cluster.js';
import { ChangeWriter } from './change-writer.js';
import { CLUSTER, isoTime, parseCluster } from './cluster-row.js';

export const LEASE_SECONDS = 5;
/** A pass keeps its lease apart from the due time, which a request may move while the pass runs. */
export const IS_FREE = Prisma.sql`(c.lease_until IS NULL OR c.lease_until < now())`;

/** A cluster that one pass has to itself. */
export interface Claim extends Rules {
  passId: string;
  cluster: Cluster;
  version: number;
  unblocking: Unblocking;
  now: Time;
}

export interface Ending {
  /** Of the Shoot that the pass judged last. Null if it had none. */
  seenDigest: string | null;
}

/** The lease keeps two passes from doing the same work. It is compare-and-swap that keeps them from doing harm. */
@Injectable()
export class PassRepository extends LeasedTable<Claim> {
  constructor(
    db: Database,
    private readonly writer: ChangeWriter,
    private readonly budgets: BudgetRepository,
    private readonly cleanerRuns: CleanerRunRepository,
  ) {
    super(db, {
      table: 'clusters',
      leaseSeconds: LEASE_SECONDS,
      columns: { token: 'lease_owner', until: 'lease_until' },
    });
  }

  due({ deleting }: { deleting: boolean }): Promise<DueRow[]> {
    return this.dueAmong(Prisma.sql`
      SELECT id, name, tenant, due_at FROM clusters c WHERE (c.deletion IS NOT NULL) = ${deleting} AND ${IS_FREE}`);
  }

  /**
   * Null if another pass holds the cluster, or there is none. It changes no indexed column, which makes it cheap. After
   * a crash the cluster is still due, or still differs from its Shoot, so the sweep finds it.
   */
  async claim({ id: clusterId, token: passId }: LeaseKey): Promise<Claim | null> {
    const [row] = await this.db.client.$queryRaw<
      { cluster: string; rules: string; version: number; now: string }[]
    >`${PREPARED}
      UPDATE clusters c SET lease_owner = ${passId}::uuid, lease_until = ${this.leaseEnd}
      WHERE c.id = ${clusterId}::uuid
        AND (c.lease_until IS NULL OR c.lease_until < clock_timestamp() OR c.lease_owner = ${passId}::uuid)
      RETURNING ${CLUSTER} AS cluster, ${RULES} AS rules, c.version, ${isoTime('clock_timestamp()')} AS now`;
    if (!row) return null;
    const cluster = parseCluster(row.cluster);
    const unblocking = cluster.deletion?.unblocked.length
      ? await this.cleanerRuns.unblocking(clusterId)
      : { running: false, changedAt: null };
    return { passId, cluster, ...parseRules(row.rules), version: row.version, now: row.now, unblocking };
  }

  /**
   * Stores a decision, unless the cluster, a policy or a pause has changed since it was claimed, or the decision
   * needs a budget that is spent. Then the result is null: claim again and decide again. `end` gives the lease up.
   */
  async record(claim: Claim, change: Change, end?: Ending): Promise<Claim | null> {
    const condition = Prisma.sql`c.lease_owner = ${claim.passId}::uuid
      AND (SELECT rules_version FROM installation) = ${claim.rulesVersion}`;
    const alsoSet = end && Prisma.sql`, lease_owner = NULL, lease_until = NULL, seen_digest = ${end.seenDigest}`;
    try {
      if (!(await this.writer.update(claim.cluster, change, { version: claim.version, condition, alsoSet })))
        return null;
      const running = claim.unblocking.running || change.effects.some(({ type }) => type === 'runCleaners');
      return {
        ...claim,
        cluster: change.cluster,
        version: claim.version + 1,
        unblocking: { ...claim.unblocking, running },
      };
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      await this.budgets.pauseIfSpent(error);
      return null;
    }
  }

  /** Ends a pass that could not finish, so that another follows after `seconds`, or at once on a request. */
  async postpone({ cluster, passId, version }: Claim, seconds: number): Promise<void> {
    await this.db.client.$executeRaw`
      UPDATE clusters SET lease_owner = NULL, lease_until = NULL,
        due_at = CASE WHEN version = ${version} THEN now() + make_interval(secs => ${seconds}) ELSE due_at END
      WHERE id = ${cluster.id}::uuid AND lease_owner = ${passId}::uuid`;
  }
}
