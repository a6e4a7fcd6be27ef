import { Queues } from '@app/queue';
import { Database } from '@app/store';
import { Global, Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { ReadinessChecks } from './readiness-checks.js';

@Global()
@Module({ controllers: [HealthController], providers: [ReadinessChecks], exports: [ReadinessChecks] })
export class HealthModule {
  constructor(checks: ReadinessChecks, db: Database, queues: Queues) {
    checks.register({
      name: 'postgresql',
      essential: true,
      whenDown: 'PostgreSQL cannot be reached.',
      run: () => db.ping(),
    });
    checks.register({
      name: 'redis',
      essential: false,
      whenDown: 'Redis cannot be reached: requests are accepted, and carried out later.',
      run: () => queues.ping(),
    });
  }
}
