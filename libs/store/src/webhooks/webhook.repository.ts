import type { Webhook, WebhookDelivery, WebhookDeliveryQuery } from '@app/contract';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { EventRepository } from '../events/event.repository.js';

export interface WebhookChange {
  url: string;
  /** Undefined keeps the stored one. */
  secret?: string;
  tenant: string | null;
}

const withoutSecret = { name: true, url: true, tenant: true } as const;

/** Webhooks as an admin sees them. Nothing here reads a secret back. */
@Injectable()
export class WebhookRepository {
  constructor(
    private readonly db: Database,
    private readonly events: EventRepository,
  ) {}

  /**
   * A new webhook gets the transitions committed from now on. A changed one is tried again at once, and loses what
   * was pending for tenants that it no longer serves. Null if it is new and has no secret.
   */
  put(name: string, { url, secret, tenant }: WebhookChange): Promise<Webhook | null> {
    return this.events.afterPublishing(async () => {
      const { count } = await this.db.client.webhook.updateMany({ where: { name }, data: { url, secret, tenant } });
      if (count === 0) {
        if (secret === undefined) return null;
        await this.db.client.webhook.create({ data: { name, url, secret, tenant }, select: withoutSecret });
      }
      if (tenant !== null) await this.dropOtherTenants(name, tenant);
      await this.db.client.$executeRaw`
        UPDATE webhook_lines SET due_at = now() WHERE webhook_name = ${name} AND lease IS NULL AND due_at > now()`;
      return this.find(name);
    });
  }

  async find(name: string): Promise<Webhook | null> {
    const row = await this.db.client.webhook.findUnique({ where: { name }, select: withoutSecret });
    return row && this.withDeliveries(row);
  }

  async list(afterSeq: number | undefined, take: number): Promise<{ seq: number; webhook: Webhook }[]> {
    const rows = await this.db.client.webhook.findMany({
      where: { seq: { gt: afterSeq } },
      select: { ...withoutSecret, seq: true },
      orderBy: { seq: 'asc' },
      take,
    });
    return Promise.all(rows.map(async ({ seq, ...row }) => ({ seq, webhook: await this.withDeliveries(row) })));
  }

  /** Its deliveries go with it. Gives the webhook as it was, or null if there is none. */
  remove(name: string): Promise<Webhook | null> {
    return this.events.afterPublishing(async () => {
      const webhook = await this.find(name);
      // Lines before deliveries, the order in which senders lock them.
      await this.db.client.webhookLine.deleteMany({ where: { webhookName: name } });
      await this.db.client.webhook.deleteMany({ where: { name } });
      return webhook;
    });
  }

  async deliveries(
    name: string,
    { status, clusterId }: WebhookDeliveryQuery,
    afterPosition: number | undefined,
    take: number,
  ): Promise<WebhookDelivery[]> {
    const rows = await this.db.client.webhookDelivery.findMany({
      where: { webhookName: name, status, clusterId, position: { gt: afterPosition } },
      orderBy: { position: 'asc' },
      take,
    });
    return rows.map((row) => ({
      eventId: String(row.position),
      transitionId: String(row.transitionId),
      clusterId: row.clusterId,
      status: row.status as WebhookDelivery['status'],
      attempts: row.attempts,
      createdAt: row.createdAt.toISOString(),
      lastAttemptAt: row.lastAttemptAt?.toISOString() ?? null,
      lastError: row.lastError,
    }));
  }

  private async dropOtherTenants(name: string, tenant: string): Promise<void> {
    await this.db.client.webhookLine.deleteMany({ where: { webhookName: name, tenant: { not: tenant } } });
    await this.db.client.$executeRaw`
      DELETE FROM webhook_deliveries d USING events e
      WHERE d.webhook_name = ${name} AND d.status = 'pending' AND e.position = d.position AND e.tenant <> ${tenant}`;
  }

  private async withDeliveries(webhook: Omit<Webhook, 'deliveries'>): Promise<Webhook> {
    const [deliveries] = await this.db.client.$queryRaw<[Webhook['deliveries']]>`
      SELECT count(*) FILTER (WHERE status = 'pending')::int AS pending,
             count(*) FILTER (WHERE status = 'failed')::int AS failed,
             (array_agg(last_error ORDER BY position) FILTER (WHERE status = 'pending' AND attempts > 0))[1] AS "lastError"
      FROM webhook_deliveries WHERE webhook_name = ${webhook.name} AND status IN ('pending', 'failed')`;
    return { ...webhook, deliveries };
  }
}
