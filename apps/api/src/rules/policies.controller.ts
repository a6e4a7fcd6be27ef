import { DryRunQuery, PageQuery, Policy, PolicyInput, PolicyList, type Principal } from '@app/contract';
import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, NameParam } from '../http/index.js';
import { PoliciesService } from './policies.service.js';

@Controller('v1/admin/policies')
@Access('admin')
export class PoliciesController {
  constructor(private readonly policies: PoliciesService) {}

  @Get()
  @Endpoint('listPolicies', 'List policies', { answer: PolicyList })
  list(@Query({ schema: PageQuery }) query: PageQuery): Promise<PolicyList> {
    return this.policies.list(query);
  }

  @Get(':name')
  @Endpoint('getPolicy', 'Show a policy', { answer: Policy })
  get(@NameParam() name: string): Promise<Policy> {
    return this.policies.get(name);
  }

  @Put(':name')
  @Endpoint('putPolicy', 'Store a policy', {
    answer: Policy,
    description: 'A change reaches deletions under way, except for their grace period and `purgeAt`.',
  })
  put(
    @Caller() caller: Principal,
    @NameParam() name: string,
    @Body({ schema: PolicyInput }) input: PolicyInput,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
  ): Promise<Policy> {
    return this.policies.put(caller, name, input, dryRun);
  }

  @Delete(':name')
  @Endpoint('deletePolicy', 'Remove a policy', { answer: Policy, problems: { 409: '`in_use`' } })
  remove(@Caller() caller: Principal, @NameParam() name: string): Promise<Policy> {
    return this.policies.remove(caller, name);
  }
}
