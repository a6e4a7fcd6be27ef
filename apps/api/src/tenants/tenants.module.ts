import { Module } from '@nestjs/common';
import { IdempotencyModule } from '../idempotency/idempotency.module.js';
import { ResourcesModule } from '../resources/resources.module.js';
import { ErasureController } from './erasure.controller.js';
import { ErasureService } from './erasure.service.js';
import { MeController } from './me.controller.js';
import { TenantsController } from './tenants.controller.js';
import { TenantsService } from './tenants.service.js';

@Module({
  imports: [IdempotencyModule, ResourcesModule],
  controllers: [MeController, TenantsController, ErasureController],
  providers: [TenantsService, ErasureService],
})
export class TenantsModule {}
