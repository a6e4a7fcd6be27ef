import type { CleanerRun } from '@app/contract';
import { SHOOTKEEPER, type Unblocking } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { toRun } from './run-row.js';

export interface RunRequest {
  clusterId: string;
  trigger: CleanerRun['trigger'];
  actor: string;
}

/** Asks for runs and reads them. Workers carry them out through `CleanerLeaseRepository`. */
@Injectable()
export class CleanerRunRepository {
  constructor(private readonly db: Database) {}

  /** Queues the Cleaners in this order, apart from any that is pending for the same trigger already. */
  async request({ clusterId, cleaners, trigger, actor }: RunRequest & { cleaners: string[] }): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO cleaner_runs (cluster_id, cleaner, trigger, actor)
      SELECT ${clusterId}::uuid, name, ${trigger}, ${actor}
      FROM unnest(${[...new Set(cleaners)]}::text[]) WITH ORDINALITY AS wanted (name, place)
      WHERE NOT EXISTS (
        SELECT FROM cleaner_runs
        WHERE cluster_id = ${clusterId}::uuid AND trigger = ${trigger} AND finished_at IS NULL
          AND status = 'pending' AND cleaner = name)
      ORDER BY place`;
  }

  async add(run: RunRequest & { cleaner: string; dryRun: boolean }): Promise<string> {
    const [{ id }] = await this.db.client.$queryRaw<[{ id: string }]>`
      INSERT INTO cleaner_runs (cluster_id, cleaner, trigger, actor, dry_run)
      VALUES (${run.clusterId}::uuid, ${run.cleaner}, ${run.trigger}, ${run.actor}, ${run.dryRun}) RETURNING id`;
    return id;
  }

  /** Queues a Cleaner in each ready cluster whose policy has it for housekeeping, unless its last run is unfinished. */
  requestHousekeeping(cleaner: string, startBy: Date | null): Promise<number> {
    return this.db.client.$executeRaw`
      INSERT INTO cleaner_runs (cluster_id, cleaner, trigger, actor, start_by)
      SELECT clusters.id, ${cleaner}, 'schedule', ${SHOOTKEEPER}, ${startBy}::timestamptz
      FROM policies JOIN clusters ON clusters.policy = policies.name
      WHERE jsonb_exists(policies.rules -> 'housekeeping', ${cleaner}) AND clusters.state = 'ready'
      ON CONFLICT DO NOTHING`;
  }

  async find(clusterId: string, id: string): Promise<CleanerRun | null> {
    const row = await this.db.client.cleanerRun.findUnique({ where: { id, clusterId } });
    return row && toRun(row);
  }

  async list(clusterId: string, afterPosition: number, take: number): Promise<{ position: number; run: CleanerRun }[]> {
    const where = { clusterId, position: { gt: afterPosition } };
    const rows = await this.db.client.cleanerRun.findMany({ where, orderBy: { position: 'asc' }, take });
    return rows.map((row) => ({ position: Number(row.position), run: toRun(row) }));
  }

  /** What the ladder needs to know before it forces. */
  async unblocking(clusterId: string): Promise<Unblocking> {
    const [{ running, changedAt }] = await this.db.client.$queryRaw<[{ running: boolean; changedAt: Date | null }]>`
      SELECT count(*) FILTER (WHERE finished_at IS NULL) > 0 AS running,
             max(finished_at) FILTER (WHERE changed) AS "changedAt"
      FROM cleaner_runs WHERE cluster_id = ${clusterId}::uuid AND trigger = 'unblock'`;
    return { running, changedAt: changedAt?.toISOString() ?? null };
  }

  /** The clusters with a run that waits for a worker, or whose worker has gone; longest first. */
  async dueClusters({ scheduled, limit }: { scheduled: boolean; limit: number }): Promise<string[]> {
    const rows = await this.db.client.$queryRaw<{ id: string }[]>`
      SELECT cluster_id AS id FROM cleaner_runs
      WHERE finished_at IS NULL AND (trigger = 'schedule') = ${scheduled} AND due_at <= now()
      ORDER BY due_at LIMIT ${limit}`;
    return [...new Set(rows.map(({ id }) => id))];
  }
}
