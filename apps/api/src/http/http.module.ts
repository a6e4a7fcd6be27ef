import { Global, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { Closing } from './closing.js';
import { ProblemFilter } from './problem.filter.js';
import { SchemaPipe, StrayInputGuard } from './validation.js';

@Global()
@Module({
  providers: [
    Closing,
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_GUARD, useClass: StrayInputGuard },
    { provide: APP_PIPE, useClass: SchemaPipe },
  ],
  exports: [Closing],
})
export class HttpModule {}
