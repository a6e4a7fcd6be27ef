import { Probe, ReadinessChecks } from '@app/health';
import { Queues } from '@app/queue';
import { DueWorkRepository, RolloutRepository, StatisticsRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { AggregatorRegistry, type Registry } from 'prom-client';
import { DeletionTotals } from './deletion-totals.js';
import {
  deletionFamilies,
  dueFamilies,
  type Family,
  fleetFamilies,
  queueFamilies,
  rolloutFamily,
  storeFamily,
} from './families.js';

/** With the readiness checks that follow, under Prometheus's default of ten seconds: a store that hangs is reported. */
const TIMEOUT_MS = 6000;

/** What PostgreSQL and Redis say about the whole installation. Every api gives the same numbers. */
@Injectable()
export class InstallationMetrics {
  private readonly postgresql = new Probe('Reading metrics from PostgreSQL', TIMEOUT_MS, async () => [
    ...fleetFamilies(await this.statistics.fleet()),
    rolloutFamily(await this.rollouts.countByStatus()),
    ...dueFamilies(await this.dueWork.oldest()),
    ...deletionFamilies(await this.totals.read()),
  ]);
  private readonly redis = new Probe('Reading metrics from Redis', TIMEOUT_MS, async () =>
    queueFamilies(await this.queues.counts()),
  );

  constructor(
    private readonly statistics: StatisticsRepository,
    private readonly totals: DeletionTotals,
    private readonly dueWork: DueWorkRepository,
    private readonly rollouts: RolloutRepository,
    private readonly queues: Queues,
    private readonly checks: ReadinessChecks,
  ) {}

  /** The numbers of a store that is down are left out, since a zero would end the alerts that they hold up. */
  async read(): Promise<Registry> {
    const read = async (store: 'postgresql' | 'redis'): Promise<{ isUp: boolean; families: Family[] }> => {
      const [{ answer }, fault] = await Promise.all([this[store].ask(), this.checks.faultOf(store)]);
      return { isUp: answer !== undefined && !fault, families: answer ?? [] };
    };
    const [postgresql, redis] = await Promise.all([read('postgresql'), read('redis')]);
    const stores = storeFamily({ postgresql: postgresql.isUp, redis: redis.isUp });
    // This is prom-client's way to serve values counted elsewhere: its own Histogram cannot be set.
    return AggregatorRegistry.aggregate([[stores, ...postgresql.families, ...redis.families]]);
  }
}
