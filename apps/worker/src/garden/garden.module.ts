import { WorkerSettings } from '@app/config';
import { Garden, gardenOf } from '@app/gardener';
import { ProcessMetrics } from '@app/metrics';
import { Global, Module } from '@nestjs/common';
import { Fleet } from './fleet.js';

@Global()
@Module({
  providers: [{ provide: Garden, inject: [WorkerSettings, ProcessMetrics], useFactory: gardenOf }, Fleet],
  exports: [Garden, Fleet],
})
export class GardenModule {}
