import { CommandsModule } from '@app/commands';
import { ApiSettings, ServiceSettings } from '@app/config';
import { QueueModule } from '@app/queue';
import { StoreModule } from '@app/store';
import { type DynamicModule, Module } from '@nestjs/common';
import { AuditModule } from './audit/audit.module.js';
import { AuthModule } from './auth/auth.module.js';
import { BrokerModule } from './broker/broker.module.js';
import { CleanersModule } from './cleaners/cleaners.module.js';
import { EventsModule } from './events/events.module.js';
import { GardenModule } from './garden/garden.module.js';
import { ApiHealthModule } from './health/health.module.js';
import { HttpModule } from './http/http.module.js';
import { IdempotencyModule } from './idempotency/idempotency.module.js';
import { LeaksModule } from './leaks/leaks.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';
import { ClustersModule } from './clusters/clusters.module.js';
import { OperationsModule } from './operations/operations.module.js';
import { DeletionsModule } from './deletions/deletions.module.js';
import { RolloutsModule } from './rollouts/rollouts.module.js';
import { RulesModule } from './rules/rules.module.js';
import { TenantsModule } from './tenants/tenants.module.js';
import { AdoptionModule } from './adoption/adoption.module.js';

@Module({
  imports: [
    // One on each line. The OpenAPI document lists routes in this order.
    ClustersModule,
    OperationsModule,
    DeletionsModule,
    LeaksModule,
    RolloutsModule,
    RulesModule,
    TenantsModule,
    AdoptionModule,
    AuditModule,
    AuthModule,
    CleanersModule,
    CommandsModule,
    EventsModule,
    GardenModule,
    ApiHealthModule,
    HttpModule,
    IdempotencyModule,
    MetricsModule,
    WebhooksModule,
    BrokerModule,
  ],
})
export class AppModule {
  /** Adds what needs settings. Every module can inject `ApiSettings`, `Garden`, `Queues` and the repositories. */
  static forRoot(settings: ApiSettings): DynamicModule {
    return {
      module: AppModule,
      global: true,
      imports: [StoreModule.forRoot(settings.databaseUrl), QueueModule.forRoot(settings.redisUrl)],
      providers: [
        { provide: ApiSettings, useValue: settings },
        { provide: ServiceSettings, useValue: settings },
      ],
      exports: [ApiSettings, ServiceSettings],
    };
  }
}
