import type { CleanerReport, CleanerRun } from '@app/contract';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { storableJson, storableText } from '../database/json.js';
import { type DueRow, LeasedTable, type LeaseKey } from '../database/leased-table.js';
import { Prisma } from '../generated/client.js';
import { toRun } from './run-row.js';

/** For each cluster and Cleaner. Runs that changed something, or that someone asked for, are all kept. */
const KEPT_IDLE_SCHEDULED_RUNS = 100;

export interface LeasedRun extends CleanerRun {
  lease: string;
  crashes: number;
  startBy: Date | null;
}

export interface Progress {
  report: CleanerReport;
  changed: boolean;
}

/** A worker's hold on a run. Each write takes effect only while the lease is still that worker's, and says if it did. */
@Injectable()
export class CleanerLeaseRepository extends LeasedTable<LeasedRun> {
  constructor(db: Database) {
    super(db, { table: 'cleaner_runs', leaseSeconds: 15, columns: { id: 'cluster_id' } });
  }

  /** The clusters with a run that waits for a worker, or whose worker has gone. */
  due({ scheduled, limit }: { scheduled: boolean; limit?: number }): Promise<DueRow[]> {
    const runs = Prisma.sql`
      SELECT c.id, c.name, c.tenant, r.due_at FROM cleaner_runs r JOIN clusters c ON c.id = r.cluster_id
      WHERE r.finished_at IS NULL AND (r.trigger = 'schedule') = ${scheduled}`;
    return this.dueAmong(runs, limit);
  }

  /** Takes a cluster's next due run: one whose worker has gone, else the oldest, with housekeeping last. One at a time. */
  claim({ id: clusterId, token }: LeaseKey): Promise<LeasedRun | null> {
    return this.db.transaction(async () => {
      const { client } = this.db;
      await client.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`cleaner_runs/${clusterId}`}, 0))`;
      const [claimed] = await client.$queryRaw<{ id: string }[]>`
        WITH unfinished AS (
          SELECT id, position, trigger, status, due_at FROM cleaner_runs
          WHERE cluster_id = ${clusterId}::uuid AND finished_at IS NULL
        ), next AS (
          SELECT id FROM unfinished run
          WHERE status = 'running' OR due_at <= clock_timestamp() + interval '1 millisecond' AND NOT EXISTS (
            -- A policy's Cleaners keep their order, even if a hold made them wait.
            SELECT FROM unfinished earlier
            WHERE run.trigger = 'unblock' AND earlier.trigger = 'unblock' AND earlier.position < run.position)
          ORDER BY status = 'running' DESC, trigger = 'schedule', position LIMIT 1
        )
        UPDATE cleaner_runs SET
          crashes = crashes + (status = 'running')::int, status = 'running', waiting_for = NULL,
          lease = ${token}::uuid, due_at = ${this.leaseEnd},
          started_at = coalesce(started_at, now())
        WHERE id = (SELECT id FROM next) AND (status = 'pending' OR status = 'running' AND due_at <= now())
        RETURNING id`;
      if (!claimed) return null;
      const row = await client.cleanerRun.findUniqueOrThrow({ where: { id: claimed.id } });
      return { ...toRun(row), lease: token, crashes: row.crashes, startBy: row.startBy };
    });
  }

  /** Stores what has been done so far, so that a crash loses little of it. */
  async saveProgress({ id, lease }: LeasedRun, { report, changed }: Progress): Promise<boolean> {
    const data = { startBy: null, report: JSON.parse(storableJson(report)) as object, ...(changed && { changed }) };
    return (await this.db.client.cleanerRun.updateMany({ where: { id, lease }, data })).count > 0;
  }

  /** Makes it pending again. */
  async postpone(
    { id, lease }: LeasedRun,
    { seconds, waitingFor }: { seconds: number; waitingFor: string | null },
  ): Promise<void> {
    await this.db.client.$executeRaw`
      UPDATE cleaner_runs SET
        status = 'pending', lease = NULL, waiting_for = ${waitingFor}, due_at = now() + make_interval(secs => ${seconds}),
        started_at = CASE WHEN report IS NOT NULL THEN started_at END
      WHERE id = ${id}::uuid AND lease = ${lease}::uuid`;
  }

  async finish(run: LeasedRun, error: CleanerRun['error']): Promise<boolean> {
    const { count } = await this.db.client.cleanerRun.updateMany({
      where: { id: run.id, lease: run.lease },
      data: {
        status: error ? 'failed' : 'succeeded',
        lease: null,
        finishedAt: await this.db.now(),
        error: error ? { code: error.code, message: storableText(error.message) } : Prisma.DbNull,
      },
    });
    if (run.trigger === 'schedule') await this.pruneIdleRuns(run);
    return count > 0;
  }

  /** For a scheduled run that is no longer wanted and did nothing. */
  async discard({ id, lease }: LeasedRun): Promise<boolean> {
    return (await this.db.client.cleanerRun.deleteMany({ where: { id, lease, changed: false } })).count > 0;
  }

  private async pruneIdleRuns({ clusterId, cleaner }: LeasedRun): Promise<void> {
    const runs = this.db.client.cleanerRun;
    const where = { clusterId, cleaner, trigger: 'schedule', finishedAt: { not: null }, changed: false };
    const newestSurplus = await runs.findFirst({
      where,
      orderBy: { position: 'desc' },
      skip: KEPT_IDLE_SCHEDULED_RUNS,
      select: { position: true },
    });
    if (newestSurplus) await runs.deleteMany({ where: { ...where, position: { lte: newestSurplus.position } } });
  }
}
