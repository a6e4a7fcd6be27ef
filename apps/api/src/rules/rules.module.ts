import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { PausesController } from './pauses.controller.js';
import { PausesService } from './pauses.service.js';
import { PlansController } from './plans.controller.js';
import { PlansService } from './plans.service.js';
import { PoliciesController } from './policies.controller.js';
import { PoliciesService } from './policies.service.js';

@Module({
  imports: [ClustersModule],
  controllers: [PausesController, PlansController, PoliciesController],
  providers: [PausesService, PlansService, PoliciesService],
})
export class RulesModule {}
