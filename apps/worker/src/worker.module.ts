import { CommandsModule } from '@app/commands';
import { ServiceSettings, WorkerSettings } from '@app/config';
import { QueueModule } from '@app/queue';
import { LEASE_SECONDS, StoreModule } from '@app/store';
import { type DynamicModule, Module } from '@nestjs/common';
import { CleanersModule } from './cleaners/cleaners.module.js';
import { CloudModule } from './cloud/cloud.module.js';
import { GardenModule } from './garden/garden.module.js';
import { WorkerHealthModule } from './health/health.module.js';
import { HistoryModule } from './history/history.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { PassesModule } from './passes/passes.module.js';
import { RolloutsModule } from './rollouts/rollouts.module.js';
import { TenantsModule } from './tenants/tenants.module.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({
  imports: [
    // One on each line.
    CleanersModule,
    CloudModule,
    CommandsModule,
    GardenModule,
    HistoryModule,
    MetricsModule,
    PassesModule,
    RolloutsModule,
    TenantsModule,
    WebhooksModule,
    WorkerHealthModule,
  ],
})
export class WorkerModule {
  /** Every module can inject `WorkerSettings`, `Garden`, `Fleet`, `Queues` and the repositories. */
  static forRoot(settings: WorkerSettings): DynamicModule {
    return {
      module: WorkerModule,
      global: true,
      imports: [
        // A frozen worker loses its locks along with its leases. One budget's lock holds up all of a policy's deletions.
        StoreModule.forRoot(settings.databaseUrl, { idleTransactionMs: LEASE_SECONDS * 1000 }),
        QueueModule.forRoot(settings.redisUrl),
      ],
      providers: [
        { provide: WorkerSettings, useValue: settings },
        { provide: ServiceSettings, useValue: settings },
      ],
      exports: [WorkerSettings, ServiceSettings],
    };
  }
}
