export { Database, type DatabaseClient } from './database/database.js';
export { isDatabaseUnavailable } from './database/unavailable.js';
export { checkSchema } from './migrations/check-schema.js';
export { SchemaError } from './migrations/history.js';
export { migrate } from './migrations/migrate.js';
export { StoreModule } from './store.module.js';
export * from './erasure/erasure.repository.js';
export * from './events/event.repository.js';
export * from './webhooks/delivery.repository.js';
export * from './webhooks/webhook.repository.js';
export { BoardSessionRepository } from './access/board-session.repository.js';
export * from './audit/audit.repository.js';
export { hashOf } from './access/hash.js';
export { IdempotencyRepository, type KeyUse, type ScopedKey } from './access/idempotency.repository.js';
export { type StoredToken, TokenRepository } from './access/token.repository.js';
export { type ClusterFilter, ClusterSearch, type DeletionFilter, type Listed } from './clusters/cluster-search.js';
export { isUniqueViolation } from './database/unique-violation.js';
export { HandoverRepository } from './events/handover.repository.js';
export { ClusterRepository, type Situation } from './clusters/cluster.repository.js';
export {
  HistoryRepository,
  type StoredOperation,
  toTransition,
  type Transition,
} from './clusters/history.repository.js';
export { type Claim, type Ending, LEASE_SECONDS, PassRepository } from './clusters/pass.repository.js';
export { type Sighted, SweepRepository } from './clusters/sweep.repository.js';
export { VersionExpiryRepository } from './clusters/version-expiry.repository.js';
export * from './leaks/cloud-account.repository.js';
export * from './leaks/cloud-check.repository.js';
export * from './leaks/leak-search.js';
export { LeakRepository } from './leaks/leak.repository.js';
export { DueWorkRepository, type OldestDue } from './statistics/due-work.repository.js';
export * from './statistics/statistics.repository.js';
export { InstallationRepository } from './rules/installation.repository.js';
export { pauseOf, PauseRepository, type StoredPause } from './rules/pause.repository.js';
export { PlanRepository } from './rules/plan.repository.js';
export { type NamedPolicy, PolicyRepository } from './rules/policy.repository.js';
export { TenantRepository } from './rules/tenant.repository.js';
export { DEFAULT_POLICY } from './rules/rules-of-cluster.js';
export { CleanerLeaseRepository, type LeasedRun, type Progress } from './cleaners/cleaner-lease.repository.js';
export { type DueRow, LeasedTable, type LeaseKey } from './database/leased-table.js';
export { CleanerRunRepository } from './cleaners/cleaner-run.repository.js';
export { CleanerRepository, type StoredCleaner } from './cleaners/cleaner.repository.js';
