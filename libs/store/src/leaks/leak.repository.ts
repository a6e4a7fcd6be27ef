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
  return `Gardener may have removed some of these since stock was taken. Networks are not listed: search for the technical id too.`;
}

@Injectable()
export class LeakRepository {
  constructor(private readonly db: Database) {}

  async saveStock(clusterId: string, resources: CloudResource[]): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO stocks (cluster_id, resources, taken_at)
      VALUES (${clusterId}::uuid, ${storableJson(resources)}::jsonb, now())
      ON CONFLICT (cluster_id) DO UPDATE SET resources = excluded.resources, taken_at = now(), failure = NULL`;
  }

  /** An earlier stock is better than none, so it stays. */
  async saveStockFailure(clusterId: string, cause: string): Promise<void> {
    const failure = storableText(cause);
    await this.db.client.stock.upsert({
      where: { clusterId },
      create: { clusterId, resources: [], failure },
      update: { failure },
    });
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
