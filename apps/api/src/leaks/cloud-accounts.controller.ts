import {
  CloudAccount,
  CloudAccountInput,
  CloudAccountList,
  DryRunQuery,
  PageQuery,
  type Principal,
} from '@app/contract';
import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, NameParam } from '../http/index.js';
import { CloudAccountsService } from './cloud-accounts.service.js';

@Controller('v1/admin/cloud-accounts')
@Access('admin')
export class CloudAccountsController {
  constructor(private readonly accounts: CloudAccountsService) {}

  @Get()
  @Endpoint('listCloudAccounts', 'List cloud accounts', { answer: CloudAccountList })
  list(@Query({ schema: PageQuery }) query: PageQuery): Promise<CloudAccountList> {
    return this.accounts.list(query);
  }

  @Get(':name')
  @Endpoint('getCloudAccount', 'Show a cloud account', { answer: CloudAccount })
  get(@NameParam() name: string): Promise<CloudAccount> {
    return this.accounts.get(name);
  }

  @Put(':name')
  @Endpoint('putCloudAccount', 'Store a cloud account', {
    answer: CloudAccount,
    description: 'The open leak reports of its bindings are checked at once.',
    problems: { 409: '`binding_taken`' },
  })
  put(
    @Caller() caller: Principal,
    @NameParam() name: string,
    @Body({ schema: CloudAccountInput }) input: CloudAccountInput,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
  ): Promise<CloudAccount> {
    return this.accounts.put(caller, name, input, dryRun);
  }

  @Delete(':name')
  @Endpoint('deleteCloudAccount', 'Remove a cloud account', {
    answer: CloudAccount,
    description: 'Its leak reports stay open, and are no longer checked.',
  })
  remove(@Caller() caller: Principal, @NameParam() name: string): Promise<CloudAccount> {
    return this.accounts.remove(caller, name);
  }
}
