import { type Cluster, factsOf } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { storableJson, storableText } from '../database/json.js';
import type { Leak as LeakRow, Stock } from '../generated/client.js';

export type CloudResource = { type: string; id: string; name: string };
export type StoredLeak = Omit<LeakRow, 'resources'> & { resources: CloudResource[] };

const CAUSES = {
  forced: 'The deletion was forced.',
  released: 'The cluster was released during its deletion, so nobody saw how that ended.',
};

function completenessOf(stock: Stock | null): string {
  if (!stock?.takenAt) {
    const why = stock?.failure ?? 'it had no workers, never came up, or was hibernated throughout.';
    return `No stock could be taken: ${why} Search the cloud account for the technical id.`;
  }
  const gaps = stock.failure ? `The list is incomplete. ${stock.failure} ` : '';
  return `${gaps}Gardener may have removed some of these since stock was taken. Networks are not listed: search for the technical id too.`;
}

@Injectable()
export class LeakRepository {
  constructor(private readonly db: Database) {}

  /** `gaps` says what could not be read. What an earlier, partial reading found is kept, since it may be gone now. */
  async saveStock(clusterId: string, resources: CloudResource[], gaps: string | null): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO stocks (cluster_id, resources, taken_at, failure)
      VALUES (${clusterId}::uuid, ${storableJson(resources)}::jsonb, now(), ${gaps && storableText(gaps)})
      ON CONFLICT (cluster_id) DO UPDATE SET taken_at = now(), failure = excluded.failure, resources = CASE
        WHEN stocks.failure IS NULL AND excluded.failure IS NULL THEN excluded.resources
        ELSE (SELECT coalesce(jsonb_agg(DISTINCT item), '[]')
              FROM jsonb_array_elements(stocks.resources || excluded.resources) item) END`;
  }

  /** An earlier stock is better than none, so it stays, with the names of its gaps. */
  async saveStockFailure(clusterId: string, cause: string): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO stocks (cluster_id, resources, failure) VALUES (${clusterId}::uuid, '[]', ${storableText(cause)})
      ON CONFLICT (cluster_id) DO UPDATE SET failure = excluded.failure
      WHERE stocks.taken_at IS NULL OR stocks.failure IS NULL`;
  }

  /** A cluster has one report, however many causes it gives for one. */
  async report(cluster: Cluster, cause: keyof typeof CAUSES): Promise<void> {
    const { id: clusterId, name: clusterName, tenant, updatedAt: createdAt } = cluster;
    const { technicalId, provider, region, credentialsBinding } = factsOf(cluster.shoot ?? cluster);
    const stock = await this.db.client.stock.findUnique({ where: { clusterId } });
    await this.db.client.leak.createMany({
      skipDuplicates: true,
      data: {
        ...{ clusterId, clusterName, tenant, createdAt, technicalId, provider, region, credentialsBinding },
        resources: stock?.resources ?? [],
        stockTakenAt: stock?.takenAt,
        note: `${CAUSES[cause]} ${completenessOf(stock)}`,
      },
    });
  }

  async list(
    { resolved, tenant }: { resolved?: boolean; tenant?: string },
    { after, take }: { after?: bigint; take: number },
  ): Promise<StoredLeak[]> {
    const resolvedAt = resolved === undefined ? undefined : resolved ? { not: null } : null;
    const where = { tenant, resolvedAt, seq: { gt: after } };
    return (await this.db.client.leak.findMany({ where, orderBy: { seq: 'asc' }, take })) as StoredLeak[];
  }

  countOpen(): Promise<number> {
    return this.db.client.leak.count({ where: { resolvedAt: null } });
  }

  /** Null if there is no such report. A repeat changes nothing, and has `first` false. */
  async resolve(id: string, resolvedBy: string): Promise<{ leak: StoredLeak; first: boolean } | null> {
    const data = { resolvedAt: await this.db.now(), resolvedBy };
    const { count } = await this.db.client.leak.updateMany({ where: { id, resolvedAt: null }, data });
    const leak = (await this.db.client.leak.findUnique({ where: { id } })) as StoredLeak | null;
    return leak && { leak, first: count > 0 };
  }
}
