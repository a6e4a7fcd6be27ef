import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { EventRepository } from './event.repository.js';

/** Takes from a tenant all that it could read of a cluster that has moved to another. */
@Injectable()
export class HandoverRepository {
  constructor(
    private readonly db: Database,
    private readonly events: EventRepository,
  ) {}

  /** Call it in the transaction that changed the cluster's tenant, after that write. */
  handOver(clusterId: string, { from, to }: { from: string; to: string }): Promise<void> {
    // Transitions never change, so each one must be in the event log before the log is given to the other tenant.
    return this.events.afterPublishing(async () => {
      const { client } = this.db;
      await client.operation.updateMany({ where: { clusterId }, data: { tenant: to } });
      await client.$executeRaw`
        UPDATE events e SET tenant = ${to} FROM transitions t
        WHERE e.tenant = ${from} AND t.id = e.transition_id AND t.cluster_id = ${clusterId}::uuid`;
      const theirs = { clusterId, webhook: { tenant: from } };
      await client.webhookLine.deleteMany({ where: theirs });
      await client.webhookDelivery.deleteMany({ where: { ...theirs, status: 'pending' } });
      await client.webhookLine.updateMany({ where: { clusterId }, data: { tenant: to } });
      // A repeat of such a request would be answered with the cluster.
      await client.idempotencyKey.deleteMany({ where: { tenant: from, answer: { contains: clusterId } } });
    });
  }
}
