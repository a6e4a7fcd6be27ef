import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { AdoptionController } from './adoption.controller.js';
import { AdoptionService } from './adoption.service.js';
import { UnmanagedService } from './unmanaged.service.js';

@Module({
  imports: [ClustersModule, IdempotencyModule],
  controllers: [AdoptionController],
  providers: [AdoptionService, UnmanagedService],
})
export class AdoptionModule {}
