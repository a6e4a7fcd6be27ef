import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { DeletionsController } from './deletions.controller.js';
import { DeletionsService } from './deletions.service.js';
import { DiagnosisService } from './diagnosis.service.js';
import { EscalationsService } from './escalations.service.js';
import { LeaksController } from './leaks.controller.js';
import { LeaksService } from './leaks.service.js';

@Module({
  imports: [ClustersModule, IdempotencyModule],
  controllers: [DeletionsController, LeaksController],
  providers: [DeletionsService, DiagnosisService, EscalationsService, LeaksService],
})
export class DeletionsModule {}
