import { Module } from '@nestjs/common';
import { RunnerModule } from '../runner/runner.module.js';
import { DeliveryJob } from './delivery-job.js';
import { DeliveryPruning } from './delivery-pruning.js';

@Module({ imports: [RunnerModule], providers: [DeliveryJob, DeliveryPruning] })
export class WebhooksModule {}
