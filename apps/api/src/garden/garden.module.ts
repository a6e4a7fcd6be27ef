import { ApiSettings } from '@app/config';
import { Garden } from '@app/gardener';
import { ProcessMetrics } from '@app/metrics';
import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { ReadinessChecks } from '../health/readiness-checks.js';
import { Namespaces } from './namespaces.js';
import { Profiles } from './profiles.js';

@Global()
@Module({
  providers: [
    {
      provide: Garden,
      inject: [ApiSettings, ProcessMetrics],
      useFactory: (settings: ApiSettings, metrics: ProcessMetrics) =>
        Garden.connect({
          kubeconfigPath: settings.kubeconfig,
          qps: settings.gardenQps,
          onRequest: metrics.countGardenRequest,
        }),
    },
    Namespaces,
    Profiles,
  ],
  exports: [Garden, Namespaces, Profiles],
})
export class GardenModule implements OnApplicationShutdown {
  constructor(
    private readonly garden: Garden,
    checks: ReadinessChecks,
  ) {
    checks.register({
      name: 'garden',
      essential: false,
      whenDown: 'The garden cannot be reached: requests are accepted, and carried out later.',
      run: () => garden.serverTime(),
    });
  }

  onApplicationShutdown(): void {
    this.garden.close();
  }
}
