import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { BoardSessionRepository } from './access/board-session.repository.js';
import { IdempotencyRepository } from './access/idempotency.repository.js';
import { TokenRepository } from './access/token.repository.js';
import { AuditRepository } from './audit/audit.repository.js';
import { ChangeWriter } from './clusters/change-writer.js';
import { ClusterSearch } from './clusters/cluster-search.js';
import { ClusterRepository } from './clusters/cluster.repository.js';
import { DueWarningsRepository } from './clusters/due-warnings.repository.js';
import { HandoverRepository } from './events/handover.repository.js';
import { HistoryRepository } from './clusters/history.repository.js';
import { PassRepository } from './clusters/pass.repository.js';
import { SweepRepository } from './clusters/sweep.repository.js';
import { VersionExpiryRepository } from './clusters/version-expiry.repository.js';
import { BrokerRepository } from './broker/broker.repository.js';
import { CloudAccountRepository } from './leaks/cloud-account.repository.js';
import { CloudCheckRepository } from './leaks/cloud-check.repository.js';
import { LeakSearch } from './leaks/leak-search.js';
import { LeakRepository } from './leaks/leak.repository.js';
import { BudgetRepository } from './rules/budget.repository.js';
import { InstallationRepository } from './installation/installation.repository.js';
import { PauseRepository } from './rules/pause.repository.js';
import { PlanRepository } from './rules/plan.repository.js';
import { PolicyRepository } from './rules/policy.repository.js';
import { TenantRepository } from './rules/tenant.repository.js';
import { CleanerLeaseRepository } from './cleaners/cleaner-lease.repository.js';
import { CleanerRunRepository } from './cleaners/cleaner-run.repository.js';
import { CleanerRepository } from './cleaners/cleaner.repository.js';
import { Database } from './database/database.js';
import type { PoolOptions } from './connection/pool.js';
import { ErasureRepository } from './erasure/erasure.repository.js';
import { EventRepository } from './events/event.repository.js';
import { RolloutItemRepository } from './rollouts/rollout-item.repository.js';
import { RolloutRepository } from './rollouts/rollout.repository.js';
import { DueWorkRepository } from './statistics/due-work.repository.js';
import { StatisticsRepository } from './statistics/statistics.repository.js';
import { DeliveryRepository } from './webhooks/delivery.repository.js';
import { WebhookRepository } from './webhooks/webhook.repository.js';

const repositories: Type[] = [
  // One on each line.
  ChangeWriter,
  ClusterSearch,
  ClusterRepository,
  DueWarningsRepository,
  HandoverRepository,
  HistoryRepository,
  PassRepository,
  SweepRepository,
  VersionExpiryRepository,
  BrokerRepository,
  CloudAccountRepository,
  CloudCheckRepository,
  LeakRepository,
  LeakSearch,
  BudgetRepository,
  InstallationRepository,
  PauseRepository,
  PlanRepository,
  PolicyRepository,
  TenantRepository,
  CleanerLeaseRepository,
  CleanerRepository,
  CleanerRunRepository,
  BoardSessionRepository,
  IdempotencyRepository,
  TokenRepository,
  AuditRepository,
  ErasureRepository,
  EventRepository,
  DeliveryRepository,
  WebhookRepository,
  RolloutItemRepository,
  RolloutRepository,
  DueWorkRepository,
  StatisticsRepository,
];

/** Offers `Database` and the repositories to every module. Start-up fails on a schema that this version cannot use. */
@Module({})
export class StoreModule {
  static forRoot(databaseUrl: string, options?: PoolOptions): DynamicModule {
    return {
      module: StoreModule,
      global: true,
      providers: [{ provide: Database, useFactory: () => new Database(databaseUrl, options) }, ...repositories],
      exports: [Database, ...repositories],
    };
  }
}
