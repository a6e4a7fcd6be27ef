import { ProcessMetrics, ProcessMetricsModule } from '@app/metrics';
import { Module } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { MetricsController } from './metrics.controller.js';
import { RepeatedWrites } from './repeated-writes.js';
import { registerWatchMetrics } from './watch-metrics.js';

@Module({
  imports: [ProcessMetricsModule.forRoot('worker')],
  controllers: [MetricsController],
  providers: [RepeatedWrites],
  exports: [RepeatedWrites],
})
export class MetricsModule {
  constructor(metrics: ProcessMetrics, fleet: Fleet, repeats: RepeatedWrites) {
    metrics.registry.registerMetric(repeats.counter);
    registerWatchMetrics(metrics.registry, fleet);
  }
}
