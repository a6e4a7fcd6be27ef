import type { Webhook, WebhookDelivery, WebhookDeliveryQuery } from '@app/contract';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { EventRepository } from '../events/event.repository.js';
import type { Webhook as Row } from '../generated/client.js';

/** Its secrets are as they are stored, and so may be encrypted. */
export type StoredWebhook = Row;
export type WebhookSecrets = Pick<Row, 'url' | 'secret' | 'previousSecret'>;

@Injectable()
export class WebhookRepository {
  constructor(
    private readonly db: Database,
    private readonly events: EventRepository,
  ) {}

  /**
   * Runs a change of one webhook, given what is stored. Changes take turns, and come after all that is committed has
   * been queued, so a change applies to exactly the transitions that follow it.
   */
  change<T>(name: string, work: (stored: StoredWebhook | null) => Promise<T>): Promise<T> {
    return this.events.afterPublishing(async () => work(await this.find(name)));
  }

  find(name: string): Promise<StoredWebhook | null> {
    return this.db.client.webhook.findUnique({ where: { name } });
  }

  list(afterSeq?: number, take?: number): Promise<StoredWebhook[]> {
    return this.db.client.webhook.findMany({ where: { seq: { gt: afterSeq } }, orderBy: { seq: 'asc' }, take });
  }

  /** Call it in `change`. What is pending is tried again at once, or dropped if its tenant is no longer served. */
  async put(data: Omit<StoredWebhook, 'seq'>): Promise<StoredWebhook> {
    const { name, tenant } = data;
    const stored = await this.db.client.webhook.upsert({ where: { name }, create: data, update: data });
    if (tenant !== null) await this.dropOtherTenants(name, tenant);
    const now = await this.db.now();
    const waiting = { webhookName: name, lease: null, dueAt: { gt: now } };
    await this.db.client.webhookLine.updateMany({ where: waiting, data: { dueAt: now } });
    return stored;
  }

  /** Call it in `change`. */
  async replaceSecrets(name: string, data: WebhookSecrets): Promise<void> {
    await this.db.client.webhook.update({ where: { name }, data });
  }

  /** Call it in `change`. What is pending is given up, with `lastError` as the reason. */
  async disable(name: string, lastError: string): Promise<StoredWebhook> {
    const now = await this.db.now();
    await this.db.client.webhookLine.deleteMany({ where: { webhookName: name } });
    await this.db.client.webhookDelivery.updateMany({
      where: { webhookName: name, status: 'pending' },
      data: { status: 'failed', lastAttemptAt: now, lastError },
    });
    return this.db.client.webhook.update({ where: { name }, data: { disabledAt: now } });
  }

  /** Call it in `change`. Its deliveries go with it. */
  async remove(name: string): Promise<void> {
    // Lines before deliveries, the order in which senders lock them.
    await this.db.client.webhookLine.deleteMany({ where: { webhookName: name } });
    await this.db.client.webhook.delete({ where: { name } });
  }

  async summaryOf(webhookName: string): Promise<Webhook['deliveries']> {
    const { webhookDelivery } = this.db.client;
    const retried = await webhookDelivery.findFirst({
      where: { webhookName, status: 'pending', attempts: { gt: 0 } },
      orderBy: { position: 'asc' },
    });
    return {
      pending: await webhookDelivery.count({ where: { webhookName, status: 'pending' } }),
      failed: await webhookDelivery.count({ where: { webhookName, status: 'failed' } }),
      lastError: retried?.lastError ?? null,
    };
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
}
