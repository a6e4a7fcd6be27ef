import { DomainError } from '@app/commands';
import {
  type PageQuery,
  type Principal,
  type Webhook,
  type WebhookDeliveryList,
  type WebhookDeliveryQuery,
  type WebhookInput,
  type WebhookList,
  type WebhookTest,
} from '@app/contract';
import { AuditRepository, Database, type StoredWebhook, WebhookRepository } from '@app/store';
import { Keyring, sampleFor, settingsOf, WebhookSender } from '@app/webhooks';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate } from '../http/index.js';
import { checkRepeatedName, found } from '../resources/named-changes.js';

/** The time that a receiver gets to take up a new secret. */
const ROTATION_MS = 24 * 3600 * 1000;

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhookRepository,
    private readonly audit: AuditRepository,
    private readonly keyring: Keyring,
    private readonly sender: WebhookSender,
  ) {}

  put(caller: Principal, name: string, input: WebhookInput): Promise<Webhook> {
    checkRepeatedName(name, input.name);
    const { url, tenant, format, reasons } = input;
    if (url.endsWith('/[redacted]'))
      throw DomainError.invalidField('url', 'must be the whole URL, which only an admin is shown');
    return this.webhooks.change(name, async (old) => {
      const read = (value?: string | null): string | null => (value ? this.keyring.read(name, value) : null);
      const oldSecret = read(old?.secret);
      const secret = input.secret ?? oldSecret ?? '';
      if (secret === '' && format === 'standard') {
        throw DomainError.invalidField(
          'secret',
          old?.secret ? 'is required, since no key decrypts the stored one' : 'is required for a new webhook',
        );
      }
      const isRotated = oldSecret !== null && oldSecret !== secret;
      const previousSecret = isRotated ? oldSecret : read(old?.previousSecret);
      const stored = await this.webhooks.put({
        ...{ name, tenant, format, reasons: reasons ?? [], disabledAt: null },
        ...this.keyring.encrypt({ name, format, url, secret, previousSecret }),
        previousSecretUntil: isRotated
          ? new Date((await this.db.now()).getTime() + ROTATION_MS)
          : (old?.previousSecretUntil ?? null),
      });

      const before = old && settingsOf(old, this.keyring);
      // Neither can be shown, so the entry says whether they changed.
      const changed = old && { urlChanged: read(old.url) !== url, secretChanged: (oldSecret ?? '') !== secret };
      const after = { ...settingsOf(stored, this.keyring), ...changed };
      const action = old ? 'update' : 'create';
      await this.audit.record(caller, { kind: 'webhook', name, action, tenant, before, after });
      return this.viewOf(caller, stored);
    });
  }

  async get(caller: Principal, name: string): Promise<Webhook> {
    return this.viewOf(caller, found('webhook', name, await this.webhooks.find(name)));
  }

  async list(caller: Principal, query: PageQuery): Promise<WebhookList> {
    const { items, next } = await paginate(query, {
      position: z.int32(),
      fetch: (after, take) => this.webhooks.list(after, take),
      positionOf: ({ seq }) => seq,
      view: (stored) => stored,
    });
    return { items: await Array.fromAsync(items, (stored) => this.viewOf(caller, stored)), next };
  }

  remove(caller: Principal, name: string): Promise<Webhook> {
    return this.webhooks.change(name, async (old) => {
      const stored = found('webhook', name, old);
      const removed = await this.viewOf(caller, stored);
      await this.webhooks.remove(name);
      const before = settingsOf(stored, this.keyring);
      await this.audit.record(caller, {
        kind: 'webhook',
        name,
        action: 'delete',
        tenant: stored.tenant,
        before,
        after: null,
      });
      return removed;
    });
  }

  async test(caller: Principal, name: string): Promise<WebhookTest> {
    const webhook = found('webhook', name, await this.webhooks.find(name));
    const now = await this.db.now();
    const result = await this.sender.send(webhook, sampleFor(webhook, caller, now), now);
    return { delivered: result.delivered, error: result.delivered ? null : result.error };
  }

  async deliveries(name: string, query: WebhookDeliveryQuery): Promise<WebhookDeliveryList> {
    found('webhook', name, await this.webhooks.find(name));
    return paginate(query, {
      position: z.int().min(0),
      fetch: (after, take) => this.webhooks.deliveries(name, query, after, take),
      positionOf: (delivery) => Number(delivery.eventId),
      view: (delivery) => delivery,
    });
  }

  private async viewOf(caller: Principal, stored: StoredWebhook): Promise<Webhook> {
    const settings = settingsOf(stored, this.keyring);
    const wholeUrl = caller.role === 'admin' ? this.keyring.read(stored.name, stored.url) : null;
    return { ...settings, url: wholeUrl ?? settings.url, deliveries: await this.webhooks.summaryOf(stored.name) };
  }
}
