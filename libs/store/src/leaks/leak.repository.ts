import { type Cluster, factsOf } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { storableJson, storableText } from '../database/json.js';
import type { Inventory } from '../generated/client.js';

export type InventoryItem = { type: string; id: string; name: string };
export type LeakCause = keyof typeof CAUSES;

const CAUSES = {
  forced: 'The deletion was forced.',
  released: 'The cluster was released during its deletion, so shootkeeper did not see how the deletion ended.',
  left_behind: 'The deletion ended gracefully, but resources were still in the cloud account afterwards.',
};

function completenessOf(inventory: Inventory | null): string {
  if (!inventory?.takenAt) {
    const why = inventory?.failure ?? 'it had no workers, never came up, or was hibernated throughout.';
    return `No inventory could be taken: ${why} Search the cloud account for the technical id.`;
  }
  const gaps = inventory.failure ? `The list is incomplete. ${inventory.failure} ` : '';
  return `${gaps}Gardener may have removed some of these since the inventory was taken. Networks are not listed: search for the technical id too.`;
}

@Injectable()
export class LeakRepository {
  constructor(private readonly db: Database) {}

  /** `gaps` says what could not be read. What an earlier, partial reading found is kept, since it may be gone now. */
  async saveInventory(clusterId: string, resources: InventoryItem[], gaps: string | null): Promise<void> {
    await this.db.prepared`
      INSERT INTO stocks (cluster_id, resources, taken_at, failure)
      VALUES (${clusterId}::uuid, ${storableJson(resources)}::jsonb, now(), ${gaps && storableText(gaps)})
      ON CONFLICT (cluster_id) DO UPDATE SET taken_at = now(), failure = excluded.failure, resources = CASE
        WHEN stocks.failure IS NULL AND excluded.failure IS NULL THEN excluded.resources
        ELSE (SELECT coalesce(jsonb_agg(DISTINCT item), '[]')
              FROM jsonb_array_elements(stocks.resources || excluded.resources) item) END`;
  }

  /** An earlier inventory is better than none, so it stays, with the names of its gaps. */
  async saveInventoryFailure(clusterId: string, cause: string): Promise<void> {
    await this.db.prepared`
      INSERT INTO stocks (cluster_id, resources, failure) VALUES (${clusterId}::uuid, '[]', ${storableText(cause)})
      ON CONFLICT (cluster_id) DO UPDATE SET failure = excluded.failure
      WHERE stocks.taken_at IS NULL OR stocks.failure IS NULL`;
  }

  /** A cluster has one report, however many causes it gives for one. */
  async report(cluster: Cluster, cause: LeakCause): Promise<void> {
    const { id: clusterId, name: clusterName, tenant, updatedAt: createdAt } = cluster;
    const { technicalId, provider, region, credentialsBinding } = factsOf(cluster.shoot ?? cluster);
    // A graceful deletion has removed most of what was in the cluster, so its report has only what the cloud shows.
    const isGraceful = cause === 'left_behind';
    const inventory = isGraceful ? null : await this.db.client.inventory.findUnique({ where: { clusterId } });
    await this.db.client.leak.createMany({
      skipDuplicates: true,
      data: {
        ...{ cause, clusterId, clusterName, tenant, createdAt, technicalId, provider, region, credentialsBinding },
        resources: inventory?.resources ?? [],
        stockTakenAt: inventory?.takenAt,
        note: isGraceful ? CAUSES[cause] : `${CAUSES[cause]} ${completenessOf(inventory)}`,
      },
    });
  }

  countOpen(): Promise<number> {
    return this.db.client.leak.count({ where: { resolvedAt: null } });
  }

  /** False if it was resolved already, or does not exist. */
  async resolve(id: string, resolvedBy: string): Promise<boolean> {
    const data = { resolvedAt: await this.db.now(), resolvedBy };
    return (await this.db.client.leak.updateMany({ where: { id, resolvedAt: null }, data })).count > 0;
  }
}
