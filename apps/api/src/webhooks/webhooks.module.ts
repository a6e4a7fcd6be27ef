import { Keyring, WebhookSender } from '@app/webhooks';
import { Module } from '@nestjs/common';
import { WebhooksController } from './webhooks.controller.js';
import { WebhooksService } from './webhooks.service.js';

@Module({ controllers: [WebhooksController], providers: [Keyring, WebhookSender, WebhooksService] })
export class WebhooksModule {}
