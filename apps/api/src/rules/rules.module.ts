import { Module } from '@nestjs/common';
import { PausesController } from './pauses.controller.js';
import { PausesService } from './pauses.service.js';
import { PlansController } from './plans.controller.js';
import { PlansService } from './plans.service.js';
import { PoliciesController } from './policies.controller.js';
import { PoliciesService } from './policies.service.js';

@Module({
  controllers: [PausesController, PlansController, PoliciesController],
  providers: [PausesService, PlansService, PoliciesService],
})
export class RulesModule {}
