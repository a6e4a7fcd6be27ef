import { DryRunQuery, PageQuery, Tenant, TenantInput, TenantList, TenantResource, type Principal } from '@app/contract';
import { Body, Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { TenantsService } from './tenants.service.js';

const TenantParam = (): ParameterDecorator => Param('name', { schema: Tenant });

@Controller('v1/admin/tenants')
@Access('admin')
export class TenantsController {
  constructor(private readonly tenants: TenantsService) {}

  @Get()
  @Endpoint('listTenants', 'List tenants, with their usage', { answer: TenantList })
  list(@Query({ schema: PageQuery }) query: PageQuery): Promise<TenantList> {
    return this.tenants.list(query);
  }

  @Get(':name')
  @Endpoint('getTenant', 'Show a tenant, with its usage', { answer: TenantResource })
  get(@TenantParam() name: string): Promise<TenantResource> {
    return this.tenants.get(name);
  }

  @Put(':name')
  @Endpoint('putTenant', 'Store a tenant', {
    answer: TenantResource,
    description: 'A lower limit, or a plan or namespace that is taken away, harms no cluster that runs.',
  })
  put(
    @Caller() caller: Principal,
    @TenantParam() name: string,
    @Body({ schema: TenantInput }) input: TenantInput,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
  ): Promise<TenantResource> {
    return this.tenants.put(caller, name, input, dryRun);
  }

  @Delete(':name')
  @Endpoint('deleteTenant', 'Remove a tenant that has no live cluster', {
    answer: TenantResource,
    problems: { 409: '`in_use`' },
  })
  remove(@Caller() caller: Principal, @TenantParam() name: string): Promise<TenantResource> {
    return this.tenants.remove(caller, name);
  }
}
