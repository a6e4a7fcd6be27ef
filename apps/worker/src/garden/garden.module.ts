import { WorkerSettings } from '@app/config';
import { Garden } from '@app/gardener';
import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Fleet } from './fleet.js';

@Global()
@Module({
  providers: [
    {
      provide: Garden,
      inject: [WorkerSettings],
      useFactory: (settings: WorkerSettings) =>
        Garden.connect({ kubeconfigPath: settings.kubeconfig, qps: settings.gardenQps }),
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
