import { Operation, OperationQuery, type Principal } from '@app/contract';
import { Controller, Get, Query } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { OperationsService } from './operations.service.js';

@Controller('v1/operations')
@Access('viewer')
export class OperationsController {
  constructor(private readonly operations: OperationsService) {}

  @Get(':id')
  @Endpoint('getOperation', 'Show an operation, or wait for its end', { answer: Operation })
  get(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Query({ schema: OperationQuery }) query: OperationQuery,
  ): Promise<Operation> {
    return this.operations.get(caller, id, query.waitSeconds);
  }
}
