import { type DynamicModule, Module } from '@nestjs/common';
import { Queues } from './queues.js';

/** Offers `Queues` to every module. Start-up does not need Redis to be up. */
@Module({})
export class QueueModule {
  static forRoot(redisUrl: string): DynamicModule {
    return {
      module: QueueModule,
      global: true,
      providers: [{ provide: Queues, useFactory: () => new Queues(redisUrl) }],
      exports: [Queues],
    };
  }
}
