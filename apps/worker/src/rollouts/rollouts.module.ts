import { Module } from '@nestjs/common';
import { RunnerModule } from '../runner/runner.module.js';
import { RolloutJob } from './rollout-job.js';
import { RolloutLedger } from './rollout-ledger.js';
import { RolloutStarter } from './rollout-starter.js';

@Module({ imports: [RunnerModule], providers: [RolloutJob, RolloutLedger, RolloutStarter] })
export class RolloutsModule {}
