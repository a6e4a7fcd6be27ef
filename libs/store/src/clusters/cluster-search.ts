import type { Cluster } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { allOf, equals } from '../database/conditions.js';
import { Database } from '../database/database.js';
import { readPage } from '../database/page.js';
import { IS_LIVE } from '../database/live.js';
import { Prisma } from '../generated/client.js';
import { clusterCondition, type ClusterFilter, hasAttention } from './cluster-filter.js';
import { CLUSTER_BUT_SPEC, IS_BEING_DELETED, parseCluster } from './cluster-row.js';

export interface DeletionFilter {
  stuck?: boolean;
  attention?: string;
  errorCode?: string;
  credentialsBinding?: string;
  tenant?: string;
  requestedBy?: string;
  requestedAfter?: string;
}

export type Counts = Record<string, number>;
/** The spec is most of a page, and a list only passes it on, so it stays text. */
export type Listed = { cluster: Omit<Cluster, 'spec'>; specJson: string; seq: bigint; hasMore: boolean };

interface Size {
  take: number;
  /** The cluster that passes it is the last. */
  maxBytes: number;
}

export type ClusterSort = 'createdAt' | '-createdAt' | '-closedAt';

/** The last cluster of the page before. Only `-closedAt` reads `closedAt`. */
export interface ListPosition {
  seq: bigint;
  closedAt?: string | null;
}

/** It puts clusters that are not closed last, and matches the expression of an index word for word. */
const CLOSING = "coalesce(c.closed_at, 'epoch')";

const SORTS: Record<ClusterSort, { order: string; follows: (position: ListPosition) => Prisma.Sql }> = {
  createdAt: { order: 'c.seq', follows: ({ seq }) => Prisma.sql`c.seq > ${seq}` },
  '-createdAt': { order: 'c.seq DESC', follows: ({ seq }) => Prisma.sql`c.seq < ${seq}` },
  '-closedAt': {
    order: `${CLOSING} DESC, c.seq DESC`,
    follows: ({ seq, closedAt }) => Prisma.sql`(${Prisma.raw(CLOSING)}, c.seq) < (${new Date(closedAt ?? 0)}, ${seq})`,
  },
};

function deletionCondition(filter: DeletionFilter): Prisma.Sql {
  const { errorCode, requestedAfter } = filter;
  return allOf([
    IS_BEING_DELETED,
    hasAttention(filter.stuck),
    hasAttention(filter.attention),
    errorCode === undefined ? undefined : Prisma.sql`c.error_codes @> ARRAY[${errorCode}::text]`,
    equals('c.credentials_binding', filter.credentialsBinding),
    equals('c.tenant', filter.tenant),
    equals('c.deletion_requested_by', filter.requestedBy),
    requestedAfter === undefined ? undefined : Prisma.sql`c.deletion_requested_at > ${new Date(requestedAfter)}`,
  ]);
}

/** Lists and counts. Pages follow a key rather than an offset, so a late page costs no more than the first. */
@Injectable()
export class ClusterSearch {
  constructor(private readonly db: Database) {}

  async clusters(
    filter: ClusterFilter,
    { sort = 'createdAt', after, ...size }: { sort?: ClusterSort; after?: ListPosition } & Size,
  ): Promise<Listed[]> {
    const { order, follows } = SORTS[sort];
    const state = filter.state ?? (sort === '-closedAt' ? ['deleted', 'released'] : undefined);
    return this.list(allOf([await this.condition({ ...filter, state }), after && follows(after)]), order, size);
  }

  /** The condition on `clusters c` for what a rollout selects, which is never a closed cluster. */
  async selection(filter: ClusterFilter): Promise<Prisma.Sql> {
    return allOf([await this.condition(filter), filter.state && IS_LIVE]);
  }

  async selected(
    filter: ClusterFilter,
    { after = 0n, take }: { after?: bigint; take: number },
  ): Promise<{ id: string; seq: bigint }[]> {
    return this.db.client.$queryRaw`
      SELECT c.id, c.seq FROM clusters c WHERE ${await this.selection(filter)} AND c.seq > ${after}
      ORDER BY c.seq LIMIT ${take}`;
  }

  async countSelected(filter: ClusterFilter): Promise<number> {
    const [{ count }] = await this.db.client.$queryRaw<[{ count: number }]>`
      SELECT count(*)::int AS count FROM clusters c WHERE ${await this.selection(filter)}`;
    return count;
  }

  /** The longest-running first. */
  deletions(filter: DeletionFilter, page: { after?: { requestedAt: Date; seq: bigint } } & Size): Promise<Listed[]> {
    const { after, ...size } = page;
    const later = after && Prisma.sql`(c.deletion_requested_at, c.seq) > (${after.requestedAt}, ${after.seq})`;
    return this.list(allOf([deletionCondition(filter), later]), 'c.deletion_requested_at, c.seq', size);
  }

  async deletionIds(filter: DeletionFilter): Promise<string[]> {
    const rows = await this.db.client.$queryRaw<{ id: string }[]>`
      SELECT c.id FROM clusters c WHERE ${deletionCondition(filter)} ORDER BY c.deletion_requested_at, c.seq`;
    return rows.map(({ id }) => id);
  }

  async deletionCounts(
    filter: DeletionFilter,
  ): Promise<Record<'attention' | 'errorCode' | 'credentialsBinding', Counts>> {
    const rows = await this.db.client.$queryRaw<{ kind: string; key: string; count: number }[]>`
      WITH matching AS (
        SELECT attention_reason, error_codes, credentials_binding, count(*) AS count
        FROM clusters c WHERE ${deletionCondition(filter)} GROUP BY 1, 2, 3
      ), keyed AS (
        SELECT 'attention' AS kind, attention_reason AS key, count FROM matching
        UNION ALL SELECT 'errorCode', unnest(error_codes), count FROM matching
        UNION ALL SELECT 'credentialsBinding', credentials_binding, count FROM matching
      )
      SELECT kind, key, sum(count)::int AS count FROM keyed WHERE key IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC, 2`;
    const of = (kind: string): Counts =>
      Object.fromEntries(rows.filter((row) => row.kind === kind).map(({ key, count }) => [key, count]));
    return { attention: of('attention'), errorCode: of('errorCode'), credentialsBinding: of('credentialsBinding') };
  }

  async countBy(column: 'state' | 'attention_reason'): Promise<Counts> {
    const field = column === 'state' ? 'state' : 'attentionReason';
    const where = field === 'state' ? {} : { attentionReason: { not: null } };
    const groups = await this.db.client.cluster.groupBy({ by: [field], where, _count: true });
    return Object.fromEntries(groups.map((group) => [group[field]!, group._count]));
  }

  /** The deletions that ended on each of the last `days` days, in UTC. */
  deletionsByDay(days: number): Promise<{ day: string; graceful: number; forced: number }[]> {
    const first = Prisma.sql`(current_date - ${days - 1}::int)`;
    return this.db.client.$queryRaw`
      WITH ended AS (
        SELECT c.closed_at::date AS day, count(*) AS total, count(c.deletion ->> 'forcedAt') AS forced
        FROM clusters c WHERE c.state = 'deleted' AND c.closed_at >= ${first} GROUP BY 1
      )
      SELECT to_char(day, 'YYYY-MM-DD') AS day, coalesce(total - forced, 0)::int AS graceful, coalesce(forced, 0)::int AS forced
      FROM (SELECT ${first} + generate_series(0, ${days - 1}::int) AS day) days LEFT JOIN ended USING (day) ORDER BY 1`;
  }

  private async condition(filter: ClusterFilter): Promise<Prisma.Sql> {
    const revised = { where: { revision: { gt: 1 } }, select: { name: true, revision: true } };
    return clusterCondition(filter, filter.outdated === undefined ? [] : await this.db.client.plan.findMany(revised));
  }

  private async list(condition: Prisma.Sql, order: string, { take, maxBytes }: Size): Promise<Listed[]> {
    const rows = await readPage<{ cluster: string; spec: string; seq: bigint }>(this.db.client, {
      keys: Prisma.sql`SELECT c.id FROM clusters c WHERE ${condition} ORDER BY ${Prisma.raw(order)}`,
      take,
      row: (id) =>
        Prisma.sql`SELECT ${CLUSTER_BUT_SPEC} AS cluster, c.spec::text, c.seq FROM clusters c WHERE c.id = ${id}`,
      bytes: Prisma.sql`octet_length(r.cluster) + octet_length(r.spec)`,
      maxBytes,
    });
    return rows.map(({ cluster, spec, seq, hasMore }) => ({
      hasMore,
      cluster: parseCluster(cluster),
      specJson: spec,
      seq,
    }));
  }
}
