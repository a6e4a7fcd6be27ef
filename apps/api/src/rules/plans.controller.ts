import {
  DryRunQuery,
  PageQuery,
  Plan,
  PlanInput,
  PlanList,
  PlanSchema,
  PlanSchemaQuery,
  type Principal,
} from '@app/contract';
import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, NameParam } from '../http/index.js';
import { PlanOffersService } from './plan-offers.service.js';
import { PlansService } from './plans.service.js';

@Controller('v1')
@Access('admin')
export class PlansController {
  constructor(
    private readonly plans: PlansService,
    private readonly offers: PlanOffersService,
  ) {}

  @Get('plans')
  @Access('viewer')
  @Endpoint('listUsablePlans', 'List the plans that you may use', { answer: PlanList })
  listUsable(@Caller() caller: Principal, @Query({ schema: PageQuery }) query: PageQuery): Promise<PlanList> {
    return this.plans.list(caller, query);
  }

  @Get('plans/:name/schema')
  @Access('viewer')
  @Endpoint('getPlanSchema', 'Show what you may set when you create a cluster from a plan', {
    answer: PlanSchema,
    description:
      'Choices are those that the cloud profile offers today and that can work with what the plan fixes. Versions are repeated in `oneOf`, with `deprecated`. A locked field is `readOnly`.',
  })
  schema(
    @Caller() caller: Principal,
    @NameParam() name: string,
    @Query({ schema: PlanSchemaQuery }) query: PlanSchemaQuery,
  ): Promise<PlanSchema> {
    return this.offers.schema(caller, name, query);
  }

  @Get('admin/plans')
  @Endpoint('listPlans', 'List plans', { answer: PlanList })
  list(@Caller() caller: Principal, @Query({ schema: PageQuery }) query: PageQuery): Promise<PlanList> {
    return this.plans.list(caller, query);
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
      'A path or a value that cannot work is refused. A change raises its `revision`, and existing clusters keep the spec that they have.',
  })
  put(
    @Caller() caller: Principal,
    @NameParam() name: string,
    @Body({ schema: PlanInput }) input: PlanInput,
    @Query({ schema: DryRunQuery }) { dryRun }: DryRunQuery,
  ): Promise<Plan> {
    return this.plans.put(caller, name, input, dryRun);
  }

  @Delete('admin/plans/:name')
  @Endpoint('deletePlan', 'Remove a plan', { answer: Plan, problems: { 409: '`in_use`' } })
  remove(@Caller() caller: Principal, @NameParam() name: string): Promise<Plan> {
    return this.plans.remove(caller, name);
  }
}
