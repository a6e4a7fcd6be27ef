import { Queues } from '@app/queue';
import { StatisticsRepository } from '@app/store';
import { OutageLog } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { AggregatorRegistry, type Registry } from 'prom-client';
import { DeletionTotals } from './deletion-totals.js';
import { deletionFamilies, type Family, fleetFamilies, queueFamilies, storeFamily } from './families.js';

/** Under Prometheus's default of ten seconds, so that a store which hangs is reported as down. */
const TIMEOUT_MS = 8000;

/** What PostgreSQL and Redis say about the whole installation. Every api gives the same numbers. */
@Injectable()
export class InstallationMetrics {
  private readonly postgresql = new Source('PostgreSQL', async () => [
    ...fleetFamilies(await this.statistics.fleet()),
    ...deletionFamilies(await this.totals.read()),
  ]);
  private readonly redis = new Source('Redis', async () => queueFamilies(await this.queues.counts()));

  constructor(
    private readonly statistics: StatisticsRepository,
    private readonly totals: DeletionTotals,
    private readonly queues: Queues,
  ) {}

  /** The numbers of a store that is down are left out, since a zero would end the alerts that they hold up. */
  async read(): Promise<Registry> {
    const [postgresql, redis] = await Promise.all([this.postgresql.read(), this.redis.read()]);
    const stores = storeFamily({ postgresql: postgresql !== null, redis: redis !== null });
    // This is prom-client's way to serve values counted elsewhere: its own Histogram cannot be set.
    return AggregatorRegistry.aggregate([[stores, ...(postgresql ?? []), ...(redis ?? [])]]);
  }
}

class Source {
  private readonly outage: OutageLog;
  /** Scrapes share a read under way, so that however many come they take one connection. */
  private running?: Promise<Family[]>;

  constructor(
    name: string,
    private readonly load: () => Promise<Family[]>,
  ) {
    this.outage = new OutageLog(`Reading metrics from ${name}`);
  }

  async read(): Promise<Family[] | null> {
    this.running ??= this.load().finally(() => (this.running = undefined));
    const { promise: tooSlow, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(() => reject(new Error(`No answer within ${TIMEOUT_MS} ms`)), TIMEOUT_MS);
    try {
      const families = await Promise.race([this.running, tooSlow]);
      this.outage.succeeded();
      return families;
    } catch (error) {
      this.outage.failed(error);
      return null;
    } finally {
      clearTimeout(timer);
    }
  }
}
