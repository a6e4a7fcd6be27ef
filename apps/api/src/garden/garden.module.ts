import { ApiSettings } from '@app/config';
import { Garden, gardenOf } from '@app/gardener';
import { ProcessMetrics } from '@app/metrics';
import { Global, Module } from '@nestjs/common';
import { ReadinessChecks } from '../health/readiness-checks.js';
import { Namespaces } from './namespaces.js';
import { Profiles } from './profiles.js';

@Global()
@Module({
  providers: [{ provide: Garden, inject: [ApiSettings, ProcessMetrics], useFactory: gardenOf }, Namespaces, Profiles],
  exports: [Garden, Namespaces, Profiles],
})
export class GardenModule {
  constructor(garden: Garden, checks: ReadinessChecks) {
    checks.register({
      name: 'garden',
      essential: false,
      whenDown: 'The garden cannot be reached: requests are accepted, and carried out later.',
      run: () => garden.serverTime(),
    });
  }
}
