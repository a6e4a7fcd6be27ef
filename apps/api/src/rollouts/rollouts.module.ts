import { Module } from '@nestjs/common';
import { RolloutPreviews } from './rollout-previews.js';
import { RolloutsController } from './rollouts.controller.js';
import { RolloutsService } from './rollouts.service.js';

@Module({ controllers: [RolloutsController], providers: [RolloutPreviews, RolloutsService] })
export class RolloutsModule {}
