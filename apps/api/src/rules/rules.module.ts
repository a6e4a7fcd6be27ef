import { Module } from '@nestjs/common';
import { ResourcesModule } from '../resources/resources.module.js';
import { PausesController } from './pauses.controller.js';
import { PausesService } from './pauses.service.js';
import { PlanOffersService } from './plan-offers.service.js';
import { PlansController } from './plans.controller.js';
import { PlansService } from './plans.service.js';
import { PoliciesController } from './policies.controller.js';
import { PoliciesService } from './policies.service.js';

@Module({
  imports: [ResourcesModule],
  controllers: [PausesController, PlansController, PoliciesController],
  providers: [PlanOffersService, PausesService, PlansService, PoliciesService],
  exports: [PlanOffersService],
})
export class RulesModule {}
