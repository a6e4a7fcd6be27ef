import { ProcessMetrics, ProcessMetricsModule } from '@app/metrics';
import { Module } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { MetricsController } from './metrics.controller.js';
import { registerWatchMetrics } from './watch-metrics.js';

@Module({ imports: [ProcessMetricsModule.forRoot('worker')], controllers: [MetricsController] })
export class MetricsModule {
  constructor(metrics: ProcessMetrics, fleet: Fleet) {
    registerWatchMetrics(metrics.registry, fleet);
  }
}
