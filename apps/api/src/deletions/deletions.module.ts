import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { CloudBlockers } from './cloud-blockers.js';
import { DeletionsController } from './deletions.controller.js';
import { DeletionsService } from './deletions.service.js';
import { DiagnosisService } from './diagnosis.service.js';
import { EscalationsService } from './escalations.service.js';

@Module({
  imports: [ClustersModule, IdempotencyModule],
  controllers: [DeletionsController],
  providers: [DeletionsService, DiagnosisService, EscalationsService, CloudBlockers],
})
export class DeletionsModule {}
