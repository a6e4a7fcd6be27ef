import { ANOTHER_GARDEN, Namespaces } from '@app/commands';
import { ApiSettings } from '@app/config';
import { Garden, gardenOf } from '@app/gardener';
import { ProcessMetrics } from '@app/metrics';
import { InstallationRepository } from '@app/store';
import { Global, Module } from '@nestjs/common';
import { ReadinessChecks } from '../health/readiness-checks.js';

@Global()
@Module({
  providers: [{ provide: Garden, inject: [ApiSettings, ProcessMetrics], useFactory: gardenOf }],
  exports: [Garden],
})
export class GardenModule {
  constructor(garden: Garden, namespaces: Namespaces, installation: InstallationRepository, checks: ReadinessChecks) {
    checks.register({
      name: 'garden',
      essential: false,
      whenDown: 'The garden cannot be reached: requests are accepted, and carried out later.',
      run: () => garden.serverTime(),
    });
    checks.register({
      name: 'gardenIdentity',
      essential: true,
      whenDown: ANOTHER_GARDEN,
      run: async () => {
        // PostgreSQL's being down is another check's to report.
        const estranged = await installation.estranged().catch((): string[] => []);
        if (estranged.some((name) => namespaces.all.includes(name))) throw new Error(ANOTHER_GARDEN);
      },
    });
  }
}
