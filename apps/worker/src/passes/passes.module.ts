import { Profiles } from '@app/commands';
import { Module } from '@nestjs/common';
import { MetricsModule } from '../metrics/metrics.module.js';
import { RunnerModule } from '../runner/runner.module.js';
import { DecideLoop } from './decide-loop.js';
import { DueWarnings } from './due-warnings.js';
import { GardenActions } from './garden-actions.js';
import { Inventory } from './inventory.js';
import { PassJob } from './pass-job.js';
import { VersionExpiries } from './version-expiries.js';

@Module({
  imports: [RunnerModule, MetricsModule],
  providers: [DecideLoop, DueWarnings, GardenActions, Inventory, PassJob, Profiles, VersionExpiries],
})
export class PassesModule {}
