import { ProcessMetrics } from '@app/metrics';
import { Queues } from '@app/queue';
import { Database } from '@app/store';
import { STORE_FAULTS } from '@app/telemetry';
import { Global, Module } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { ReadinessChecks } from './readiness-checks.js';

/** Offers `ReadinessChecks` to every module, with the checks of both stores, and reports those as a metric. */
@Global()
@Module({ providers: [ReadinessChecks], exports: [ReadinessChecks] })
export class HealthModule {
  constructor(checks: ReadinessChecks, db: Database, queues: Queues, { role, registry }: ProcessMetrics) {
    checks.register({ name: 'postgresql', subject: 'PostgreSQL', essential: true, run: () => db.ping() });
    checks.register({
      name: 'redis',
      subject: 'Redis',
      essential: role === 'worker',
      consequence: 'Requests are accepted, and carried out later.',
      run: () => queues.ping(),
    });

    new Gauge({
      name: 'shootkeeper_store_fault',
      help: 'Whether this process cannot use the store, by cause.',
      labelNames: ['role', 'store', 'cause'],
      registers: [registry],
      async collect() {
        const look = async (store: string): Promise<void> => {
          const fault = await checks.faultOf(store);
          for (const cause of STORE_FAULTS) this.set({ role, store, cause }, Number(fault?.kind === cause));
        };
        await Promise.all([look('postgresql'), look('redis')]);
      },
    });
  }
}
