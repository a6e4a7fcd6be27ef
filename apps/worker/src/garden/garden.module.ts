import { WorkerSettings } from '@app/config';
import { Garden } from '@app/gardener';
import { ProcessMetrics } from '@app/metrics';
import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Fleet } from './fleet.js';

@Global()
@Module({
  providers: [
    {
      provide: Garden,
      inject: [WorkerSettings, ProcessMetrics],
      useFactory: (settings: WorkerSettings, metrics: ProcessMetrics) =>
        Garden.connect({
          kubeconfigPath: settings.kubeconfig,
          qps: settings.gardenQps,
          onRequest: metrics.countGardenRequest,
        }),
    },
    Fleet,
  ],
  exports: [Garden, Fleet],
})
export class GardenModule implements OnApplicationShutdown {
  constructor(private readonly garden: Garden) {}

  onApplicationShutdown(): void {
    this.garden.close();
  }
}
