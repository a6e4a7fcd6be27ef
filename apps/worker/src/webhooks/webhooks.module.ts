import { Keyring, WebhookSender } from '@app/webhooks';
import { Module } from '@nestjs/common';
import { RunnerModule } from '../runner/runner.module.js';
import { DeliveryJob } from './delivery-job.js';
import { DeliveryPruning } from './delivery-pruning.js';
import { Disabling } from './disabling.js';
import { SecretUpkeep } from './secret-upkeep.js';

@Module({
  imports: [RunnerModule],
  providers: [DeliveryJob, DeliveryPruning, Disabling, Keyring, SecretUpkeep, WebhookSender],
})
export class WebhooksModule {}
