import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { BoardSessionRepository } from './access/board-session.repository.js';
import { IdempotencyRepository } from './access/idempotency.repository.js';
import { TokenRepository } from './access/token.repository.js';
import { Database } from './database/database.js';
import { EventRepository } from './events/event.repository.js';

const repositories: Type[] = [
  // One on each line.
  BoardSessionRepository,
  IdempotencyRepository,
  TokenRepository,
  EventRepository,
];

/** Offers `Database` and the repositories to every module. Start-up fails on a schema that this version cannot use. */
@Module({})
export class StoreModule {
  static forRoot(databaseUrl: string): DynamicModule {
    return {
      module: StoreModule,
      global: true,
      providers: [{ provide: Database, useFactory: () => new Database(databaseUrl) }, ...repositories],
      exports: [Database, ...repositories],
    };
  }
}
