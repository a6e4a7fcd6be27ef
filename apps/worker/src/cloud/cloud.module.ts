import { Module } from '@nestjs/common';
import { RunnerModule } from '../runner/runner.module.js';
import { CloudCheckJob } from './cloud-check-job.js';
import { CloudSurvey } from './cloud-survey.js';

@Module({ imports: [RunnerModule], providers: [CloudCheckJob, CloudSurvey] })
export class CloudModule {}
