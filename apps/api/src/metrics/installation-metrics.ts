import { Queues } from '@app/queue';
import { StatisticsRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { AggregatorRegistry, type Registry } from 'prom-client';
import { Probe } from '../health/probe.js';
import { DeletionTotals } from './deletion-totals.js';
import { deletionFamilies, fleetFamilies, queueFamilies, storeFamily } from './families.js';

/** Under Prometheus's default of ten seconds, so that a store which hangs is reported as down. */
const TIMEOUT_MS = 8000;

/** What PostgreSQL and Redis say about the whole installation. Every api gives the same numbers. */
@Injectable()
export class InstallationMetrics {
  private readonly postgresql = new Probe('Reading metrics from PostgreSQL', TIMEOUT_MS, async () => [
    ...fleetFamilies(await this.statistics.fleet()),
    ...deletionFamilies(await this.totals.read()),
  ]);
  private readonly redis = new Probe('Reading metrics from Redis', TIMEOUT_MS, async () =>
    queueFamilies(await this.queues.counts()),
  );

  constructor(
    private readonly statistics: StatisticsRepository,
    private readonly totals: DeletionTotals,
    private readonly queues: Queues,
  ) {}

  /** The numbers of a store that is down are left out, since a zero would end the alerts that they hold up. */
  async read(): Promise<Registry> {
    const [postgresql, redis] = await Promise.all([this.postgresql.ask(), this.redis.ask()]);
    const stores = storeFamily({ postgresql: postgresql !== null, redis: redis !== null });
    // This is prom-client's way to serve values counted elsewhere: its own Histogram cannot be set.
    return AggregatorRegistry.aggregate([[stores, ...(postgresql ?? []), ...(redis ?? [])]]);
  }
}
