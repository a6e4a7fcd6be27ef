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
    const where = { clusterId, trigger, finishedAt: null, status: 'pending' };
    const pending = await this.db.client.cleanerRun.findMany({ where, select: { cleaner: true } });
    const wanted = new Set(cleaners.filter((name) => !pending.some(({ cleaner }) => cleaner === name)));
    for (const cleaner of wanted) await this.add({ clusterId, cleaner, trigger, actor, dryRun: false });
  }

  async add(run: RunRequest & { cleaner: string; dryRun: boolean }): Promise<string> {
    // Prisma would fill these in from this process's clock.
    const now = await this.db.now();
    const data = { ...run, createdAt: now, dueAt: now };
    return (await this.db.client.cleanerRun.create({ data, select: { id: true } })).id;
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
    const where = { clusterId, trigger: 'unblock' };
    const runs = await this.db.client.cleanerRun.findMany({
      where: { ...where, OR: [{ finishedAt: null }, { changed: true }] },
      orderBy: { finishedAt: 'desc' },
      select: { finishedAt: true },
    });
    const changedAt = runs.find(({ finishedAt }) => finishedAt !== null)?.finishedAt;
    return { running: runs.some(({ finishedAt }) => finishedAt === null), changedAt: changedAt?.toISOString() ?? null };
  }
}
