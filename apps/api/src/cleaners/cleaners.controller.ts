import { Cleaner, CleanerList, DryRunQuery, PageQuery, type Principal } from '@app/contract';
import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, NameParam } from '../http/index.js';
import { CleanerInput } from './cleaner-input.js';
import { CleanersService } from './cleaners.service.js';

@Controller('v1/admin/cleaners')
@Access('admin')
export class CleanersController {
  constructor(private readonly cleaners: CleanersService) {}

  @Get()
  @Endpoint('listCleaners', 'List Cleaners, the built-in ones first', { answer: CleanerList })
  list(@Query({ schema: PageQuery }) query: PageQuery): Promise<CleanerList> {
    return this.cleaners.list(query);
  }

  @Get(':name')
  @Endpoint('getCleaner', 'Show a Cleaner', { answer: Cleaner })
  get(@NameParam() name: string): Promise<Cleaner> {
    return this.cleaners.get(name);
  }

  @Put(':name')
  @Endpoint('putCleaner', 'Store a Cleaner', { answer: Cleaner, problems: { 409: '`built_in`' } })
  put(
    @Caller() caller: Principal,
    @NameParam() name: string,
    @Body({ schema: CleanerInput }) input: CleanerInput,
    @Query({ schema: DryRunQuery }) query: DryRunQuery,
  ): Promise<Cleaner> {
    return this.cleaners.put(caller, name, input, query);
  }

  @Delete(':name')
  @Endpoint('deleteCleaner', 'Delete a Cleaner; its runs stay', {
    answer: Cleaner,
    problems: { 409: '`in_use`, `built_in`' },
  })
  remove(@Caller() caller: Principal, @NameParam() name: string): Promise<Cleaner> {
    return this.cleaners.remove(caller, name);
  }
}
