import { type DynamicModule, Module } from '@nestjs/common';
import { ProcessMetrics, type Role } from './process-metrics.js';

/** Offers `ProcessMetrics` to every module. */
@Module({})
export class ProcessMetricsModule {
  static forRoot(role: Role): DynamicModule {
    return {
      module: ProcessMetricsModule,
      global: true,
      providers: [{ provide: ProcessMetrics, useFactory: () => new ProcessMetrics(role) }],
      exports: [ProcessMetrics],
    };
  }
}
