import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { ChangeWriter } from './clusters/change-writer.js';
import type { PoolOptions } from './connection/pool.js';
import { Database } from './database/database.js';
import * as offered from './repositories.js';
import { BudgetRepository } from './rules/budget.repository.js';

const repositories: Type[] = [...Object.values(offered), BudgetRepository, ChangeWriter];

/** Offers `Database` and the repositories to every module. Start-up fails on a schema that this version cannot use. */
@Module({})
export class StoreModule {
  static forRoot(databaseUrl: string, options?: PoolOptions): DynamicModule {
    return {
      module: StoreModule,
      global: true,
      providers: [{ provide: Database, useFactory: () => new Database(databaseUrl, options) }, ...repositories],
      exports: [Database, ...repositories],
    };
  }
}
