import { Module } from '@nestjs/common';
import { RulesModule } from '../rules/rules.module.js';
import { BindingsService } from './bindings.service.js';
import { BrokerController } from './broker.controller.js';
import { CatalogService } from './catalog.service.js';
import { InstancesService } from './instances.service.js';

@Module({
  imports: [RulesModule],
  controllers: [BrokerController],
  providers: [CatalogService, InstancesService, BindingsService],
})
export class BrokerModule {}
