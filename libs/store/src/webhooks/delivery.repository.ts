import type { Cluster } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { ClusterRepository } from '../clusters/cluster.repository.js';
import { toTransition, type Transition } from '../events/transition-row.js';
import { Database } from '../database/database.js';
import { type DueRow, LeasedTable, type LeaseKey } from '../database/leased-table.js';
import { Prisma } from '../generated/client.js';
import type { StoredWebhook } from './webhook.repository.js';

/** The oldest pending delivery of one cluster to one webhook, which nobody else sends while the lease lasts. */
export interface ClaimedDelivery {
  webhook: StoredWebhook;
  position: bigint;
  transition: Transition;
  /** As it is now. Null if it has moved to a tenant that the webhook does not serve. */
  cluster: Cluster | null;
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

const pruneBatchSize = 5000;

/** Webhook deliveries as workers see them. */
@Injectable()
export class DeliveryRepository extends LeasedTable<ClaimedDelivery> {
  constructor(
    db: Database,
    private readonly clusters: ClusterRepository,
  ) {
    super(db, { table: 'webhook_lines', leaseSeconds: 8, columns: { id: 'cluster_id' } });
  }

  /** The lines that have waited longest, counted for each webhook, so that one's backlog hides no other's. */
  due(perWebhook: number): Promise<(DueRow & { webhook: string })[]> {
    return this.db.prepared`
      SELECT line.cluster_id AS id, line.tenant, w.name AS webhook,
        coalesce((SELECT name FROM clusters WHERE id = line.cluster_id), line.cluster_id::text) AS name
      FROM webhooks w, LATERAL (
        SELECT cluster_id, tenant FROM webhook_lines WHERE webhook_name = w.name AND due_at <= now()
        ORDER BY due_at LIMIT ${perWebhook}
      ) line`;
  }

  /** The webhook at which this cluster's line is due first. */
  async nextWebhookOf(clusterId: string): Promise<string | null> {
    const line = await this.db.client.webhookLine.findFirst({ where: { clusterId }, orderBy: { dueAt: 'asc' } });
    return line?.webhookName ?? null;
  }

  async claim(lease: LeaseKey & { webhook: string }): Promise<ClaimedDelivery | null> {
    const { id: clusterId, webhook: webhookName } = lease;
    if (!(await this.take(lease, Prisma.sql`webhook_name = ${webhookName}`))) return null;

    const webhook = await this.db.client.webhook.findUnique({ where: { name: webhookName } });
    const oldest = await this.db.client.webhookDelivery.findFirst({
      where: { webhookName, clusterId, status: 'pending' },
      orderBy: { position: 'asc' },
    });
    const row = oldest && (await this.db.client.transition.findUnique({ where: { id: oldest.transitionId } }));
    const event = oldest && (await this.db.client.event.findUnique({ where: { position: oldest.position } }));
    const serves = (tenant: string): boolean => (webhook?.tenant ?? tenant) === tenant;
    // The webhook may change tenants between the reads. One tenant's transition must never go to another's URL.
    if (!webhook || !row || !event || !serves(event.tenant)) return null;

    const [cluster, now] = await Promise.all([this.clusters.find(clusterId), this.db.now()]);
    return {
      ...{ webhook, position: oldest.position, attempts: oldest.attempts, now },
      transition: toTransition(row),
      cluster: cluster && serves(cluster.tenant) ? cluster : null,
      ageSeconds: (now.getTime() - oldest.createdAt.getTime()) / 1000,
    };
  }

  /** Records an attempt and frees the line, unless the lease has passed to someone else. True if the line has more. */
  record(
    lease: LeaseKey,
    { webhook: { name: webhookName }, transition: { clusterId }, position }: ClaimedDelivery,
    outcome: DeliveryOutcome,
  ): Promise<boolean> {
    return this.db.transaction(async () => {
      if (!(await this.release(lease, outcome.status === 'pending' ? outcome.retryInSeconds : 0))) return false;

      // With the line locked, this sees everything that the publisher has added to it.
      const closed = await this.db.client.$executeRaw`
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
      return closed === 0;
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
