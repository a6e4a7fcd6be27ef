import type { Cluster } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { readPage } from '../database/page.js';
import { IS_LIVE } from '../database/live.js';
import { Prisma } from '../generated/client.js';
import { CLUSTER_BUT_SPEC, IS_BEING_DELETED, parseCluster } from './cluster-row.js';

export interface ClusterFilter {
  state?: string[];
  name?: string;
  search?: string;
  namespace?: string;
  tenant?: string;
  externalId?: string;
  plan?: string;
  outdated?: boolean;
  label?: { key: string; value: string }[];
  /** A reason, or `true` or `false` for any or none. */
  attention?: string;
}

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

const IS_OUTDATED = Prisma.sql`c.closed_at IS NULL
  AND EXISTS (SELECT FROM plans p WHERE p.name = c.plan AND p.revision <> c.plan_revision)`;

function allOf(conditions: (Prisma.Sql | undefined)[]): Prisma.Sql {
  return Prisma.join(
    conditions.filter((condition) => condition !== undefined),
    ' AND ',
  );
}

function equals(column: string, value: string | undefined): Prisma.Sql | undefined {
  return value === undefined ? undefined : Prisma.sql`${Prisma.raw(column)} = ${value}`;
}

function hasAttention(wanted: string | boolean | undefined): Prisma.Sql | undefined {
  if (String(wanted) === 'true') return Prisma.sql`c.attention_reason IS NOT NULL`;
  if (String(wanted) === 'false') return Prisma.sql`c.attention_reason IS NULL`;
  return equals('c.attention_reason', wanted?.toString());
}

/** The index on trigrams finds a rare text without reading every name. A text too short to have one is not rare. */
function nameHolds(text: string): Prisma.Sql {
  const exactly = Prisma.sql`strpos(c.name, ${text}) > 0`;
  return text.length < 3 ? exactly : Prisma.sql`trigrams_of(c.name) @> trigrams_of(${text}) AND ${exactly}`;
}

function clusterCondition(filter: ClusterFilter): Prisma.Sql {
  const { state, search, label = [] } = filter;
  return allOf([
    state ? Prisma.sql`c.state IN (${Prisma.join(state)})` : IS_LIVE,
    equals('c.name', filter.name),
    search === undefined ? undefined : nameHolds(search.toLowerCase()),
    equals('c.namespace', filter.namespace),
    equals('c.tenant', filter.tenant),
    equals('c.external_id', filter.externalId),
    equals('c.plan', filter.plan),
    filter.outdated === undefined ? undefined : filter.outdated ? IS_OUTDATED : Prisma.sql`NOT (${IS_OUTDATED})`,
    ...label.map(({ key, value }) => Prisma.sql`c.labels @> ${JSON.stringify({ [key]: value })}::jsonb`),
    hasAttention(filter.attention),
  ]);
}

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

  clusters(filter: ClusterFilter, { after = 0n, ...size }: { after?: bigint } & Size): Promise<Listed[]> {
    return this.list(Prisma.sql`${clusterCondition(filter)} AND c.seq > ${after}`, 'c.seq', size);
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
    const of = (kind: string): Counts => toCounts(rows.filter((row) => row.kind === kind));
    return { attention: of('attention'), errorCode: of('errorCode'), credentialsBinding: of('credentialsBinding') };
  }

  async countBy(column: 'state' | 'attention_reason'): Promise<Counts> {
    const key = Prisma.raw(`c.${column}`);
    return toCounts(
      await this.db.client
        .$queryRaw`SELECT ${key} AS key, count(*)::int AS count FROM clusters c WHERE ${key} IS NOT NULL GROUP BY 1`,
    );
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

  private async list(condition: Prisma.Sql, order: string, { take, maxBytes }: Size): Promise<Listed[]> {
    const rows = await readPage<{ cluster: string; spec: string; seq: bigint }>(this.db.client, {
      keys: Prisma.sql`SELECT c.id FROM clusters c WHERE ${condition} ORDER BY ${Prisma.raw(order)} LIMIT ${take}`,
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

function toCounts(rows: { key: string; count: number }[]): Counts {
  return Object.fromEntries(rows.map(({ key, count }) => [key, count]));
}
