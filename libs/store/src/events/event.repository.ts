import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { lookup } from '../database/lookups.js';
import { readPage } from '../database/page.js';
import { Prisma } from '../generated/client.js';
import { toTransition, type Transition } from './transition-row.js';

export interface LoggedEvent {
  position: number;
  tenant: string;
  transition: Transition;
}

export interface EventRange {
  after: number;
  through?: number;
  /** Null reads every tenant. */
  tenant: string | null;
  limit: number;
  /** Of messages and evidence. The event that passes it is the last. */
  maxBytes: number;
}

export interface EventPage {
  events: LoggedEvent[];
  /** The last position that was read, whether or not its transition still exists. */
  end: number;
  /** False only if the range has been read to its end. */
  hasMore: boolean;
}

const publisherLock = 72707370;
const batchSize = 2000;
const HAS_UNPUBLISHED = lookup<boolean>`SELECT EXISTS (SELECT FROM event_outbox)`;

/**
 * The event log. Transition ids are drawn before their commit, so a reader who resumed from one could miss a lower
 * id that commits later. Events get their position afterwards, from one publisher at a time, and have no such gaps.
 */
@Injectable()
export class EventRepository {
  constructor(private readonly db: Database) {}

  /** The id of the newest event: what was committed before this call lies at or before it. Read it before a list. */
  async latestId(): Promise<string> {
    await this.publish();
    const newest = await this.db.client.event.findFirst({ select: { position: true }, orderBy: { position: 'desc' } });
    return String(newest?.position ?? 0);
  }

  /** Oldest first. Positions have gaps where history was erased. */
  async read({ after, through, tenant, limit, maxBytes }: EventRange): Promise<EventPage> {
    const page = await readPage<{ position: bigint; tenant: string; id: bigint }>(this.db.client, {
      keys: Prisma.sql`SELECT position FROM events WHERE position > ${after} AND position <= ${through ?? Number.MAX_SAFE_INTEGER}
        ${tenant === null ? Prisma.empty : Prisma.sql`AND tenant = ${tenant}`} ORDER BY position`,
      take: limit,
      row: (position) => Prisma.sql`
        SELECT e.position, e.tenant, e.transition_id AS id, coalesce(octet_length(t.message || t.evidence::text), 0) AS bytes
        FROM events e LEFT JOIN transitions t ON t.id = e.transition_id WHERE e.position = ${position}`,
      bytes: Prisma.sql`r.bytes`,
      maxBytes,
    });
    const last = page.at(-1);
    if (!last) return { events: [], end: after, hasMore: false };
    const rows = await this.db.client.transition.findMany({ where: { id: { in: page.map(({ id }) => id) } } });
    const rowsById = new Map(rows.map((row) => [row.id, row]));
    const events = page.flatMap(({ position, tenant, id }) => {
      const row = rowsById.get(id);
      return row ? { position: Number(position), tenant, transition: toTransition(row) } : [];
    });
    return { events, end: Number(last.position), hasMore: last.hasMore };
  }

  /** Moves committed transitions into the log and queues their webhook deliveries. Any process may call it. */
  async publish(): Promise<void> {
    if (await this.db.look(HAS_UNPUBLISHED)) await this.afterPublishing(async () => {});
  }

  /** Runs `work` in a transaction in which all that is committed has been published, and nobody else publishes. */
  async afterPublishing<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      const done = await this.db.transaction(async () => {
        // A statement of its own, so that the next one sees what the previous publisher wrote.
        await this.db.prepared`SELECT pg_advisory_xact_lock(${publisherLock})::text`;
        return (await this.publishBatch()) < batchSize ? { result: await work() } : null;
      });
      if (done) return done.result;
    }
  }

  /** A cluster's transitions commit in the order of their ids, since each is written under its row's lock. */
  private async publishBatch(): Promise<number> {
    const [taken] = await this.db.prepared<{ count: number }>`
      WITH taken AS (
        DELETE FROM event_outbox
        WHERE transition_id = ANY (ARRAY(SELECT transition_id FROM event_outbox ORDER BY 1 LIMIT ${Prisma.raw(`${batchSize}`)}))
        RETURNING transition_id
      ), numbered AS (
        SELECT (SELECT coalesce(max(position), 0) FROM events) + row_number() OVER (ORDER BY t.id) AS position,
               t.id, t.cluster_id, t.tenant, t.reason
        FROM taken JOIN transitions t ON t.id = taken.transition_id
      ), logged AS (
        INSERT INTO events (position, transition_id, tenant) SELECT position, id, tenant FROM numbered
      ), wanted AS (
        SELECT w.name, n.* FROM numbered n JOIN webhooks w ON (w.tenant IS NULL OR w.tenant = n.tenant)
          AND (cardinality(w.reasons) = 0 OR n.reason = ANY (w.reasons)) AND w.disabled_at IS NULL
      ), queued AS (
        INSERT INTO webhook_deliveries (webhook_name, position, transition_id, cluster_id)
        SELECT name, position, id, cluster_id FROM wanted
      ), lined_up AS (
        -- The update changes nothing but locks the line, so that a sender cannot close it without seeing these.
        INSERT INTO webhook_lines (webhook_name, cluster_id, tenant, due_at)
        SELECT DISTINCT ON (name, cluster_id) name, cluster_id, tenant, date_trunc('milliseconds', now()) FROM wanted
        ON CONFLICT (cluster_id, webhook_name) DO UPDATE SET due_at = webhook_lines.due_at
      )
      SELECT count(*)::int AS count FROM taken`;
    return taken!.count;
  }
}
