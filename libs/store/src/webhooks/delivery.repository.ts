import { Injectable } from '@nestjs/common';
import { toTransition, type Transition } from '../clusters/history.repository.js';
import { Database } from '../database/database.js';

/** The oldest pending delivery of one cluster to one webhook, which nobody else sends while the lease lasts. */
export interface ClaimedDelivery {
  webhookName: string;
  clusterId: string;
  lease: string;
  position: bigint;
  url: string;
  secret: string;
  transition: Transition;
  /** Before this one. */
  attempts: number;
  ageSeconds: number;
  /** PostgreSQL's time at the claim. */
  now: Date;
}

export type DeliveryOutcome =
  | { status: 'delivered' }
  | { status: 'pending'; error: string; retryInSeconds: number }
  | { status: 'failed'; error: string };

/** Short, so that a killed worker's deliveries go on soon. A sender renews it while it waits for the receiver. */
export const deliveryLeaseSeconds = 8;

const pruneBatchSize = 5000;

/** Webhook deliveries as workers see them. */
@Injectable()
export class DeliveryRepository {
  constructor(private readonly db: Database) {}

  /** The clusters that have waited longest, counted for each webhook, so that one's backlog hides no other's. */
  async dueClusters(perWebhook: number, exceptWebhooks: string[]): Promise<string[]> {
    const rows = await this.db.client.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT line.cluster_id AS id
      FROM webhooks w, LATERAL (
        SELECT cluster_id FROM webhook_lines WHERE webhook_name = w.name AND due_at <= now()
        ORDER BY due_at LIMIT ${perWebhook}
      ) line
      WHERE w.name <> ALL (${exceptWebhooks}::text[])`;
    return rows.map(({ id }) => id);
  }

  async dueWebhooks(clusterId: string): Promise<string[]> {
    const rows = await this.db.client.$queryRaw<{ name: string }[]>`
      SELECT webhook_name AS name FROM webhook_lines WHERE cluster_id = ${clusterId}::uuid AND due_at <= now()`;
    return rows.map(({ name }) => name);
  }

  /** Leases the line that has been due longest at this webhook. Null if none is due. */
  async claim(webhookName: string): Promise<ClaimedDelivery | null> {
    const [line] = await this.db.client.$queryRaw<{ clusterId: string; lease: string; now: Date }[]>`
      UPDATE webhook_lines SET lease = gen_random_uuid(), due_at = now() + make_interval(secs => ${deliveryLeaseSeconds})
      WHERE webhook_name = ${webhookName} AND cluster_id = (
        SELECT cluster_id FROM webhook_lines WHERE webhook_name = ${webhookName} AND due_at <= now()
        ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED
      )
      RETURNING cluster_id AS "clusterId", lease, now()`;
    if (!line) return null;

    // In one statement, so that a delivery is never paired with the URL of a webhook that has changed tenants since.
    const [oldest] = await this.db.client.$queryRaw<
      (Pick<ClaimedDelivery, 'position' | 'attempts' | 'url' | 'secret' | 'ageSeconds'> & { transitionId: bigint })[]
    >`
      SELECT d.position, d.attempts, d.transition_id AS "transitionId", w.url, w.secret,
             extract(epoch FROM now() - d.created_at)::float8 AS "ageSeconds"
      FROM webhook_deliveries d JOIN webhooks w ON w.name = d.webhook_name
      WHERE d.webhook_name = ${webhookName} AND d.cluster_id = ${line.clusterId}::uuid AND d.status = 'pending'
      ORDER BY d.position LIMIT 1`;
    if (!oldest) return null;

    const { transitionId, ...delivery } = oldest;
    const transition = await this.db.client.transition.findUniqueOrThrow({ where: { id: transitionId } });
    return { webhookName, ...line, ...delivery, transition: toTransition(transition) };
  }

  async renew(claims: ClaimedDelivery[]): Promise<void> {
    // It skips locked lines, since waiting for several at once could deadlock with the publisher.
    await this.db.client.$executeRaw`
      UPDATE webhook_lines SET due_at = now() + make_interval(secs => ${deliveryLeaseSeconds})
      WHERE (cluster_id, webhook_name) IN (
        SELECT cluster_id, webhook_name FROM webhook_lines
        WHERE cluster_id = ANY (${claims.map(({ clusterId }) => clusterId)}::uuid[])
          AND lease = ANY (${claims.map(({ lease }) => lease)}::uuid[])
        FOR UPDATE SKIP LOCKED
      )`;
  }

  /** Records an attempt and frees the line. Does nothing if the lease has passed to someone else. */
  record({ webhookName, clusterId, lease, position }: ClaimedDelivery, outcome: DeliveryOutcome): Promise<void> {
    return this.db.transaction(async () => {
      const delay = outcome.status === 'pending' ? outcome.retryInSeconds : 0;
      const held = await this.db.client.$executeRaw`
        UPDATE webhook_lines SET lease = NULL, due_at = date_trunc('milliseconds', now()) + make_interval(secs => ${delay})
        WHERE webhook_name = ${webhookName} AND cluster_id = ${clusterId}::uuid AND lease = ${lease}::uuid`;
      if (held === 0) return;

      // With the line locked, this sees everything that the publisher has added to it.
      await this.db.client.$executeRaw`
        WITH attempted AS (
          UPDATE webhook_deliveries
          SET status = ${outcome.status}, attempts = attempts + 1, last_attempt_at = now(),
              last_error = ${'error' in outcome ? outcome.error : null}
          WHERE webhook_name = ${webhookName} AND position = ${position}
        )
        DELETE FROM webhook_lines
        WHERE webhook_name = ${webhookName} AND cluster_id = ${clusterId}::uuid AND ${outcome.status !== 'pending'}
          AND NOT EXISTS (
            SELECT FROM webhook_deliveries
            WHERE webhook_name = ${webhookName} AND cluster_id = ${clusterId}::uuid AND status = 'pending'
              AND position <> ${position}
          )`;
    });
  }

  /** Forgets a batch of deliveries: those made over 7 days ago, and those given up over 30. True if more remain. */
  async prune(): Promise<boolean> {
    const pruned = await this.db.client.$executeRaw`
      DELETE FROM webhook_deliveries WHERE (webhook_name, position) IN (
        SELECT webhook_name, position FROM webhook_deliveries
        WHERE (status = 'delivered' AND last_attempt_at < now() - interval '7 days')
           OR (status = 'failed' AND last_attempt_at < now() - interval '30 days')
        LIMIT ${pruneBatchSize} FOR UPDATE SKIP LOCKED
      )`;
    return pruned === pruneBatchSize;
  }
}
