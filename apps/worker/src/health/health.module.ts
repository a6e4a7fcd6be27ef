import { HealthModule } from '@app/health';
import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { WorkerChecks } from './worker-checks.js';

@Module({ imports: [HealthModule], controllers: [HealthController], providers: [WorkerChecks] })
export class WorkerHealthModule {}
