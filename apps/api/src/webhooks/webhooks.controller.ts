import {
  PageQuery,
  type Principal,
  Webhook,
  WebhookDeliveryList,
  WebhookDeliveryQuery,
  WebhookInput,
  WebhookList,
  WebhookTest,
} from '@app/contract';
import { Body, Controller, Delete, Get, Post, Put, Query } from '@nestjs/common';
import { Access, Caller, HoldsSecret } from '../auth/index.js';
import { Endpoint, NameParam } from '../http/index.js';
import { WebhooksService } from './webhooks.service.js';

@Controller('v1/admin/webhooks')
@Access('admin')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Put(':name')
  @Endpoint('putWebhook', 'Create or replace a webhook', {
    answer: Webhook,
    description:
      'A new webhook gets the transitions from now on. Replacing one enables it, and retries its pending deliveries at once.',
  })
  put(
    @Caller() caller: Principal,
    @NameParam() name: string,
    @Body({ schema: WebhookInput }) input: WebhookInput,
  ): Promise<Webhook> {
    return this.webhooks.put(caller, name, input);
  }

  @Get()
  @Endpoint('listWebhooks', 'List webhooks, without their secrets', { answer: WebhookList })
  list(@Caller() caller: Principal, @Query({ schema: PageQuery }) query: PageQuery): Promise<WebhookList> {
    return this.webhooks.list(caller, query);
  }

  @Get(':name')
  @Endpoint('getWebhook', 'Show a webhook and the state of its deliveries', { answer: Webhook })
  get(@Caller() caller: Principal, @NameParam() name: string): Promise<Webhook> {
    return this.webhooks.get(caller, name);
  }

  @Delete(':name')
  @Endpoint('deleteWebhook', 'Delete a webhook and its deliveries', { answer: Webhook })
  remove(@Caller() caller: Principal, @NameParam() name: string): Promise<Webhook> {
    return this.webhooks.remove(caller, name);
  }

  @Post(':name/test')
  @HoldsSecret()
  @Endpoint('testWebhook', 'Send a sample to a webhook, and say whether it arrived', {
    answer: WebhookTest,
    description: 'The api sends it once, with the reason `webhook_test`, whatever the filters say. Nothing is stored.',
  })
  test(@Caller() caller: Principal, @NameParam() name: string): Promise<WebhookTest> {
    return this.webhooks.test(caller, name);
  }

  @Get(':name/deliveries')
  @Endpoint('listWebhookDeliveries', "List a webhook's deliveries", {
    answer: WebhookDeliveryList,
    description: 'A delivery is kept for 7 days if it arrived, and for 30 days if it failed.',
  })
  deliveries(
    @NameParam() name: string,
    @Query({ schema: WebhookDeliveryQuery }) query: WebhookDeliveryQuery,
  ): Promise<WebhookDeliveryList> {
    return this.webhooks.deliveries(name, query);
  }
}
