import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Prisma } from '../generated/client.js';

export interface OldestDue {
  kind: string;
  /** 0 if nothing is due. */
  seconds: number;
}

/** For each kind of background work, its earliest due time, written so that an index answers. Every leased table has one. */
export const EARLIEST_DUE: Record<string, string> = {
  passes: `least(
    (SELECT min(due_at) FROM clusters WHERE (deletion IS NOT NULL) = true),
    (SELECT min(due_at) FROM clusters WHERE (deletion IS NOT NULL) = false))`,
  cleaner_runs: `SELECT min(due_at) FROM cleaner_runs WHERE finished_at IS NULL AND (trigger = 'schedule') = false`,
  scheduled_cleaner_runs: `SELECT min(due_at) FROM cleaner_runs WHERE finished_at IS NULL AND (trigger = 'schedule') = true`,
  cloud_checks: 'SELECT min(due_at) FROM cloud_checks',
  rollouts: 'SELECT min(due_at) FROM rollouts',
  webhook_deliveries: `SELECT min((SELECT min(due_at) FROM webhook_lines WHERE webhook_name = w.name)) FROM webhooks w`,
};

@Injectable()
export class DueWorkRepository {
  constructor(private readonly db: Database) {}

  /** How long the oldest work of each kind has been due. */
  oldest(): Promise<OldestDue[]> {
    const rows = Object.entries(EARLIEST_DUE).map(
      ([kind, earliest]) => Prisma.sql`(${kind}::text, (${Prisma.raw(earliest)}))`,
    );
    return this.db.client.$queryRaw`
      SELECT kind, extract(epoch FROM now() - least(now(), due_at))::float8 AS seconds
      FROM (VALUES ${Prisma.join(rows)}) work (kind, due_at)`;
  }
}
