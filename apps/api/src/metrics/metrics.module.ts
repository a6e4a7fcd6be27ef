import { ProcessMetricsModule } from '@app/metrics';
import { Module } from '@nestjs/common';
import { DeletionTotals } from './deletion-totals.js';
import { InstallationMetrics } from './installation-metrics.js';
import { MetricsController } from './metrics.controller.js';

@Module({
  imports: [ProcessMetricsModule.forRoot('api')],
  controllers: [MetricsController],
  providers: [DeletionTotals, InstallationMetrics],
})
export class MetricsModule {}
