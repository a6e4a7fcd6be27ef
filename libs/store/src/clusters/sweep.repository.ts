import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { IS_FREE } from './pass.repository.js';

/** What the watch has under one name. Without a Shoot, `digest` is null. */
export interface ShootDigest {
  name: string;
  digest: string | null;
  /** The cluster that the Shoot's label names. */
  labelledId: string | null;
}

/** Finds the work that no job is on its way for, without asking the garden. */
@Injectable()
export class SweepRepository {
  constructor(private readonly db: Database) {}

  async tenantOf(id: string): Promise<string | null> {
    return (await this.db.client.cluster.findUnique({ where: { id }, select: { tenant: true } }))?.tenant ?? null;
  }

  /** Null if nothing is waiting for a time to come. */
  async secondsToNextDue(): Promise<number | null> {
    const [next] = await this.db.prepared<{ seconds: number | null }>`
      SELECT extract(epoch FROM least(
        (SELECT min(due_at) FROM clusters WHERE (deletion IS NOT NULL) = true AND due_at > now()),
        (SELECT min(due_at) FROM clusters WHERE (deletion IS NOT NULL) = false AND due_at > now())
      ) - now())::float8 AS seconds`;
    return next!.seconds;
  }

  /** The names of a namespace's live clusters that have a Shoot on record. */
  async namesWithShoots(namespace: string): Promise<string[]> {
    const where = { namespace, closedAt: null, shootUid: { not: null } };
    const rows = await this.db.client.cluster.findMany({ where, select: { name: true } });
    return rows.map(({ name }) => name);
  }

  /**
   * Makes due each cluster whose last pass saw something other than the watch has now. Returns the names that
   * cannot be judged yet, because a pass holds their cluster and is about to record what it saw.
   */
  async markDiffering(namespace: string, observed: ShootDigest[]): Promise<string[]> {
    const rows = await this.db.client.$queryRaw<{ name: string }[]>`
      WITH observed AS (
        SELECT * FROM jsonb_to_recordset(${JSON.stringify(observed)}::jsonb) AS (name text, digest text, "labelledId" uuid)
      ), differing AS (
        SELECT c.id, s.name FROM observed s JOIN clusters c
          ON c.closed_at IS NULL AND c.namespace = ${namespace} AND c.name = s.name
        WHERE c.seen_digest IS DISTINCT FROM s.digest OR c.lease_owner IS NOT NULL
        UNION
        SELECT c.id, s.name FROM observed s JOIN clusters c ON c.id = s."labelledId"
        WHERE c.closed_at IS NOT NULL AND c.namespace = ${namespace} AND c.name = s.name
          AND (c.seen_digest IS DISTINCT FROM s.digest OR c.lease_owner IS NOT NULL)
      ), marked AS (
        UPDATE clusters SET due_at = least(due_at, now()) WHERE id IN (
          SELECT id FROM clusters c WHERE id IN (SELECT id FROM differing) AND ${IS_FREE} FOR NO KEY UPDATE SKIP LOCKED)
        RETURNING id
      )
      SELECT name FROM differing WHERE id NOT IN (SELECT id FROM marked)`;
    return rows.map(({ name }) => name);
  }
}
