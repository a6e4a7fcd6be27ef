import { DryRunQuery, PageQuery, Plan, PlanInput, PlanList } from '@app/contract';
import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { Access } from '../auth/index.js';
import { Endpoint, NameParam } from '../http/index.js';
import { PlansService } from './plans.service.js';

@Controller('v1')
@Access('admin')
export class PlansController {
  constructor(private readonly plans: PlansService) {}

  @Get('plans')
  @Access('viewer')
  @Endpoint('listUsablePlans', 'List the plans that you may use', { answer: PlanList })
  listUsable(@Query({ schema: PageQuery }) query: PageQuery): Promise<PlanList> {
    return this.plans.list(query);
  }

  @Get('admin/plans')
  @Endpoint('listPlans', 'List plans', { answer: PlanList })
  list(@Query({ schema: PageQuery }) query: PageQuery): Promise<PlanList> {
    return this.plans.list(query);
  }

  @Get('admin/plans/:name')
  @Endpoint('getPlan', 'Show a plan', { answer: Plan })
  get(@NameParam() name: string): Promise<Plan> {
    return this.plans.get(name);
  }

  @Put('admin/plans/:name')
  @Endpoint('putPlan', 'Store a plan', {
    answer: Plan,
    description:
      'What its spec gives is checked against its cloud profile. Existing clusters keep the spec that they have.',
  })
  put(
    @NameParam() name: string,
    @Body({ schema: PlanInput }) input: PlanInput,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
  ): Promise<Plan> {
    return this.plans.put(name, input, dryRun);
  }

  @Delete('admin/plans/:name')
  @Endpoint('deletePlan', 'Remove a plan', { answer: Plan, problems: { 409: '`in_use`' } })
  remove(@NameParam() name: string): Promise<Plan> {
    return this.plans.remove(name);
  }
}
