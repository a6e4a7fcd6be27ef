import { Module } from '@nestjs/common';
import { ResourcesModule } from '../resources/resources.module.js';
import { CleanerRunsController } from './cleaner-runs.controller.js';
import { CleanerRunsService } from './cleaner-runs.service.js';
import { CleanersController } from './cleaners.controller.js';
import { CleanersService } from './cleaners.service.js';

@Module({
  imports: [ResourcesModule],
  controllers: [CleanersController, CleanerRunsController],
  providers: [CleanersService, CleanerRunsService],
})
export class CleanersModule {}
