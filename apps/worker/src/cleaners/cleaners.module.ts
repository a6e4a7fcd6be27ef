import { Module } from '@nestjs/common';
import { RunnerModule } from '../runner/runner.module.js';
import { CleanerJob } from './cleaner-job.js';
import { Schedules } from './schedules.js';

@Module({ imports: [RunnerModule], providers: [CleanerJob, Schedules] })
export class CleanersModule {}
