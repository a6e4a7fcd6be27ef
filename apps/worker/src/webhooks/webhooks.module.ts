import { Module } from '@nestjs/common';
import { WebhookSender } from './webhook-sender.js';
import { WebhookSweep } from './webhook-sweep.js';

@Module({ providers: [WebhookSender, WebhookSweep] })
export class WebhooksModule {}
