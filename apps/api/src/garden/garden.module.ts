import { ApiSettings } from '@app/config';
import { Garden, gardenOf } from '@app/gardener';
import { ProcessMetrics } from '@app/metrics';
import { Global, Module } from '@nestjs/common';

@Global()
@Module({
  providers: [{ provide: Garden, inject: [ApiSettings, ProcessMetrics], useFactory: gardenOf }],
  exports: [Garden],
})
export class GardenModule {}
