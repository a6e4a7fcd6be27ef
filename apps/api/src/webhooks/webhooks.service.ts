import {
  type PageQuery,
  type Principal,
  type Webhook,
  type WebhookDeliveryList,
  type WebhookDeliveryQuery,
  type WebhookInput,
  type WebhookList,
} from '@app/contract';
import { WebhookRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate, Problem } from '../http/index.js';
import { checkRepeatedName } from '../rules/named.js';

@Injectable()
export class WebhooksService {
  constructor(private readonly webhooks: WebhookRepository) {}

  async put(caller: Principal, name: string, input: WebhookInput): Promise<Webhook> {
    checkRepeatedName(name, input.name);
    const webhook = await this.webhooks.put(name, input);
    if (!webhook) throw Problem.invalidField('secret', 'is required for a new webhook');
    // Only the host: a URL's path or query often holds a key.
    log.info({ actor: caller.name, webhook: name, host: new URL(input.url).host }, 'Stored a webhook');
    return webhook;
  }

  async get(name: string): Promise<Webhook> {
    return found(name, await this.webhooks.find(name));
  }

  list(query: PageQuery): Promise<WebhookList> {
    return paginate(query, {
      position: z.int32(),
      fetch: (after, take) => this.webhooks.list(after, take),
      positionOf: ({ seq }) => seq,
      view: ({ webhook }) => webhook,
    });
  }

  async remove(caller: Principal, name: string): Promise<Webhook> {
    const webhook = found(name, await this.webhooks.remove(name));
    log.info({ actor: caller.name, webhook: name }, 'Deleted a webhook');
    return webhook;
  }

  async deliveries(name: string, query: WebhookDeliveryQuery): Promise<WebhookDeliveryList> {
    await this.get(name);
    return paginate(query, {
      position: z.int().min(0),
      fetch: (after, take) => this.webhooks.deliveries(name, query, after, take),
      positionOf: (delivery) => Number(delivery.eventId),
      view: (delivery) => delivery,
    });
  }
}

function found(name: string, webhook: Webhook | null): Webhook {
  if (!webhook) throw Problem.notFound(`There is no webhook ${name}. GET /v1/admin/webhooks lists them.`);
  return webhook;
}
