import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { EventRepository } from '../events/event.repository.js';
import { Prisma } from '../generated/client.js';

/** Small, because events are not published while a batch is erased. */
const BATCH_SIZE = 50;

const IS_CLOSED = Prisma.sql`c.state IN ('deleted', 'released')`;
const HAS_OPEN_LEAK = Prisma.sql`EXISTS (SELECT FROM leaks WHERE cluster_id = c.id AND resolved_at IS NULL)`;
/** A closed cluster may still have our finalizer or labels to take off its Shoot, or a cloud check that may find a leak. */
const HAS_WORK_LEFT = Prisma.sql`(c.due_at IS NOT NULL
  OR EXISTS (SELECT FROM cloud_checks k WHERE k.id = c.id AND k.due_at IS NOT NULL))`;

export interface ClusterCounts {
  live: number;
  leaking: number;
  /** Closed, but a worker is not done with them. */
  unsettled: number;
  closed: number;
}

/** Removes closed clusters with all that is stored about them. */
@Injectable()
export class ErasureRepository {
  constructor(
    private readonly db: Database,
    private readonly events: EventRepository,
  ) {}

  async countsOf(tenant: string): Promise<ClusterCounts> {
    const [counts] = await this.db.client.$queryRaw<[ClusterCounts]>`
      SELECT count(*) FILTER (WHERE NOT ${IS_CLOSED})::int AS live,
             count(*) FILTER (WHERE ${HAS_OPEN_LEAK})::int AS leaking,
             count(*) FILTER (WHERE ${IS_CLOSED} AND ${HAS_WORK_LEFT})::int AS unsettled,
             count(*) FILTER (WHERE ${IS_CLOSED})::int AS closed
      FROM clusters c WHERE c.tenant = ${tenant}`;
    return counts;
  }

  /** Erases one batch, and gives the ids. None means that nothing is left to erase. */
  eraseOfTenant(tenant: string): Promise<string[]> {
    return this.eraseBatch(Prisma.sql`c.tenant = ${tenant}`, Prisma.sql`FOR UPDATE`);
  }

  /** Like `eraseOfTenant`, for the clusters that were closed more than `days` ago. One that is locked is left for later. */
  eraseOlderThan(days: number): Promise<string[]> {
    return this.eraseBatch(
      Prisma.sql`c.closed_at < now() - make_interval(days => ${days})`,
      Prisma.sql`FOR UPDATE SKIP LOCKED`,
    );
  }

  /** The stored answers to its requests describe its clusters. */
  async forgetAnswersTo(tenant: string): Promise<void> {
    await this.db.client.idempotencyKey.deleteMany({ where: { tenant } });
  }

  private eraseBatch(condition: Prisma.Sql, locking: Prisma.Sql): Promise<string[]> {
    // With the publisher held off, no event or delivery can be made of a transition that is about to go.
    return this.events.afterPublishing(async () => {
      const rows = await this.db.client.$queryRaw<{ id: string }[]>`
        SELECT id FROM clusters c WHERE ${condition} AND ${IS_CLOSED} AND NOT ${HAS_WORK_LEFT} AND NOT ${HAS_OPEN_LEAK}
        LIMIT ${BATCH_SIZE} ${locking}`;
      const ids = rows.map(({ id }) => id);
      if (ids.length === 0) return ids;
      await this.keepCounts(ids);
      await this.removeHistory(ids);
      await this.removeRows(ids);
      return ids;
    });
  }

  /** It reads what `StatisticsRepository.deletions` reads. */
  private async keepCounts(ids: string[]): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO erased_deletions (closed_at, forced, seconds, force_at, force_reason, force_codes)
      SELECT c.closed_at, c.deletion->>'forcedAt' IS NOT NULL,
        CASE WHEN c.state = 'deleted' THEN date_part('epoch', c.closed_at - (c.deletion->>'startedAt')::timestamptz) END,
        f.created_at, f.reason, f.codes
      FROM clusters c LEFT JOIN LATERAL (
        SELECT l.created_at, t.reason, t.evidence->'codes' AS codes FROM leaks l JOIN transitions t USING (cluster_id)
        WHERE cluster_id = c.id AND t.to_state = 'force_deleting' ORDER BY t.id LIMIT 1
      ) f ON true
      WHERE c.id = ANY (${ids}::uuid[]) AND (c.deletion->>'startedAt' IS NOT NULL OR f.reason IS NOT NULL)`;
  }

  /** The newest event stays, without its tenant, because the next position is counted from it. */
  private async removeHistory(ids: string[]): Promise<void> {
    await this.db.client.$executeRaw`SELECT set_config('shootkeeper.erasing', 'on', true)`;
    await this.db.client.$executeRaw`
      WITH removed AS (DELETE FROM transitions WHERE cluster_id = ANY (${ids}::uuid[]) RETURNING id),
      newest AS (SELECT max(position) AS position FROM events),
      blanked AS (
        UPDATE events SET tenant = '' WHERE position = (TABLE newest) AND transition_id IN (TABLE removed)
      )
      DELETE FROM events WHERE position < (TABLE newest) AND transition_id = ANY (ARRAY(TABLE removed))`;
  }

  private async removeRows(ids: string[]): Promise<void> {
    const { client } = this.db;
    const where = { clusterId: { in: ids } };
    const webhooks = await client.webhook.findMany({ select: { name: true } });
    // Lines before deliveries, the order in which senders lock them. The names lead to an index.
    await client.webhookLine.deleteMany({ where });
    await client.webhookDelivery.deleteMany({
      where: { ...where, webhookName: { in: webhooks.map(({ name }) => name) } },
    });
    await client.cleanerRun.deleteMany({ where });
    await client.cleanerOccurrences.deleteMany({ where });
    await client.operation.deleteMany({ where });
    await client.inventory.deleteMany({ where });
    await client.tenantDeletion.deleteMany({ where });
    await client.leak.deleteMany({ where });
    await client.auditEntry.updateMany({ where, data: { before: Prisma.DbNull, after: Prisma.DbNull } });
    await client.cluster.deleteMany({ where: { id: { in: ids } } });
  }
}
