import { type Change, type Cluster, type Time, type Unblocking } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { CleanerRunRepository } from '../cleaners/cleaner-run.repository.js';
import { Database } from '../database/database.js';
import { GroupCommit, PACE_OF_PASSES } from '../database/group-commit.js';
import { type DueRow, LeasedTable, type LeaseKey } from '../database/leased-table.js';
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

interface ClaimedRow {
  token: string;
  cluster: string;
  rules: string;
  version: number;
  now: string;
}

/** The lease keeps two passes from doing the same work. It is compare-and-swap that keeps them from doing harm. */
@Injectable()
export class PassRepository extends LeasedTable<Claim> {
  private readonly claims = new GroupCommit<LeaseKey, ClaimedRow>(
    this.db,
    (leases, ids) => this.lease(leases, ids),
    PACE_OF_PASSES,
  );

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
      SELECT id, name, tenant, due_at FROM clusters c WHERE (c.deletion IS NOT NULL) = ${Prisma.raw(`${deleting}`)} AND ${IS_FREE}`);
  }

  /**
   * Null if another pass holds the cluster, or there is none. It changes no indexed column, which makes it cheap. After
   * a crash the cluster is still due, or still differs from its Shoot, so the sweep finds it.
   */
  async claim({ id: clusterId, token: passId }: LeaseKey): Promise<Claim | null> {
    const row = await this.claims.run({ id: clusterId, token: passId });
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
    const pass = { id: claim.passId, rulesVersion: claim.rulesVersion, end };
    try {
      if (!(await this.writer.update(claim.cluster, change, { version: claim.version, pass }))) return null;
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

  private async lease(leases: LeaseKey[], ids: Prisma.Sql): Promise<(ClaimedRow | null)[]> {
    const rows = await this.db.prepared<ClaimedRow>`
      UPDATE clusters c SET lease_owner = l.token, lease_until = ${this.leaseEnd}
      FROM json_to_recordset(${JSON.stringify(leases)}::json) l (id uuid, token uuid)
      WHERE c.id = ANY (${ids}) AND c.id = l.id
        AND (c.lease_until IS NULL OR c.lease_until < clock_timestamp() OR c.lease_owner = l.token)
      RETURNING l.token, ${CLUSTER} AS cluster, ${RULES} AS rules, c.version, ${isoTime('clock_timestamp()')} AS now`;
    return leases.map(({ token }) => rows.find((row) => row.token === token) ?? null);
  }
}
