import { HealthModule } from '@app/health';
import { Module } from '@nestjs/common';
import { ApiChecks } from './api-checks.js';
import { HealthController } from './health.controller.js';

@Module({ imports: [HealthModule], controllers: [HealthController], providers: [ApiChecks] })
export class ApiHealthModule {}
