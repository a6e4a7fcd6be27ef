import { Injectable } from '@nestjs/common';
import { allOf, equals } from '../database/conditions.js';
import { Database } from '../database/database.js';
import { lookup } from '../database/lookups.js';
import { type Paged, readPage } from '../database/page.js';
import { type Leak as LeakRow, Prisma } from '../generated/client.js';
import type { CloudCheck } from './cloud-check.repository.js';
import type { InventoryItem, LeakCause } from './leak.repository.js';

/** What a leak report needs to know about its cluster's account and name, as they are today. */
export interface LeakContext {
  namespace: string;
  shootUid: string | null;
  /** The name of its cloud account. */
  account: string | null;
  /** The id of a live cluster with the same technical id. */
  successor: string | null;
  /** Whether a later cluster had its name, even if that one is gone too. */
  nameWasReused: boolean;
}

export interface StoredLeak extends Omit<LeakRow, 'resources' | 'cause'>, LeakContext {
  cause: LeakCause;
  resources: InventoryItem[];
  check: CloudCheck | null;
}

export interface LeakFilter {
  clusterId?: string;
  tenant?: string;
  resolved?: boolean;
}

const LEAKING_POLICIES = lookup<string[]>`
  SELECT json_agg(c.policy) FROM leaks l JOIN clusters c ON c.id = l.cluster_id
  WHERE c.namespace = k.key AND l.cluster_name = k.other AND l.resolved_at IS NULL`;

@Injectable()
export class LeakSearch {
  constructor(private readonly db: Database) {}

  async find(key: { id: string } | { clusterId: string }): Promise<StoredLeak | null> {
    const row = await this.db.client.leak.findUnique({ where: key });
    return row && ((await this.completed([row]))[0] ?? null);
  }

  /** Oldest first. The report that passes `maxBytes` is the last, and `hasMore` then says whether others follow it. */
  async list(
    { clusterId, tenant, resolved }: LeakFilter,
    { after = 0n, take, maxBytes }: { after?: bigint; take: number; maxBytes: number },
  ): Promise<Paged<{ leak: StoredLeak }>[]> {
    const isResolved =
      resolved === undefined ? undefined : Prisma.raw(`resolved_at IS ${resolved ? 'NOT NULL' : 'NULL'}`);
    const filters = [equals('cluster_id', clusterId), equals('tenant', tenant), isResolved];
    const page = await readPage<{ seq: bigint }>(this.db.client, {
      keys: Prisma.sql`SELECT seq FROM leaks WHERE ${allOf([Prisma.sql`seq > ${after}`, ...filters])} ORDER BY seq`,
      take,
      row: (seq) => Prisma.sql`
        SELECT l.seq, octet_length(concat(l.resources, l.note, k.resources, k.error)) AS bytes
        FROM leaks l LEFT JOIN cloud_checks k ON k.id = l.cluster_id WHERE l.seq = ${seq}`,
      bytes: Prisma.sql`r.bytes`,
      maxBytes,
    });
    const last = page.at(-1);
    if (!last) return [];
    const where = { seq: { in: page.map(({ seq }) => seq) } };
    const leaks = await this.completed(await this.db.client.leak.findMany({ where, orderBy: { seq: 'asc' } }));
    // A report may have been erased meanwhile, so a short result does not mean that the list has ended.
    return leaks.map((leak) => ({ leak, hasMore: last.hasMore }));
  }

  /**
   * A technical id is `shoot--<project>--<name>`, so a cluster of the same name in the same namespace is a successor even
   * before Gardener has given it one.
   */
  async contextsOf(clusterIds: string[]): Promise<Map<string, LeakContext>> {
    const rows = await this.db.client.$queryRaw<(LeakContext & { id: string })[]>`
      SELECT c.id, c.namespace, c.shoot_uid AS "shootUid",
        (SELECT account_name FROM cloud_bindings WHERE namespace = c.namespace AND name = c.credentials_binding) AS account,
        (SELECT s.id FROM clusters s
         WHERE s.name = c.name AND s.id <> c.id AND s.state NOT IN ('deleted', 'released') AND coalesce(
           s.shoot #>> '{status,technicalID}' = c.shoot #>> '{status,technicalID}', s.namespace = c.namespace)
         ORDER BY s.seq DESC LIMIT 1) AS successor,
        EXISTS (SELECT FROM clusters s WHERE s.name = c.name AND s.namespace = c.namespace AND s.seq > c.seq) AS "nameWasReused"
      FROM clusters c WHERE c.id = ANY (${clusterIds}::uuid[])`;
    return new Map(rows.map(({ id, ...context }) => [id, context]));
  }

  /** The policies of the clusters that had this name, and whose reports are open. */
  async policiesLeakingUnder(namespace: string, name: string): Promise<string[]> {
    return (await this.db.look(LEAKING_POLICIES, namespace, name)) ?? [];
  }

  private async completed(rows: LeakRow[]): Promise<StoredLeak[]> {
    const ids = rows.map((row) => row.clusterId);
    const [contexts, checks] = await Promise.all([
      this.contextsOf(ids),
      this.db.client.cloudCheck.findMany({ where: { id: { in: ids } } }),
    ]);
    const checksById = new Map(checks.map((check) => [check.id, check as unknown as CloudCheck]));
    return rows.flatMap((row) => {
      const context = contexts.get(row.clusterId);
      const check = checksById.get(row.clusterId) ?? null;
      return context
        ? { ...row, ...context, check, cause: causeOf(row), resources: row.resources as InventoryItem[] }
        : [];
    });
  }
}

/** 0.1.0 kept the cause only as the first sentence of the note. */
function causeOf({ cause, note }: LeakRow): LeakCause {
  return (cause as LeakCause | null) ?? (note.startsWith('The cluster was released') ? 'released' : 'forced');
}
