import { Module } from '@nestjs/common';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { AuditController } from './audit.controller.js';
import { AuditService } from './audit.service.js';
import { ErasureController } from './erasure.controller.js';
import { ErasureService } from './erasure.service.js';

@Module({
  imports: [IdempotencyModule],
  controllers: [AuditController, ErasureController],
  providers: [AuditService, ErasureService],
})
export class AuditModule {}
