import { EraseRequest, Erasure, type Principal, Tenant } from '@app/contract';
import { Body, Controller, Param, Post } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { BatchKey } from '../idempotency/batches.js';
import { ErasureService } from './erasure.service.js';

@Controller('v1/admin/tenants')
@Access('admin')
export class ErasureController {
  constructor(private readonly erasures: ErasureService) {}

  @Post(':name/erase')
  @Endpoint('eraseTenant', "Remove a tenant's closed clusters with their history, for good", {
    answer: Erasure,
    problems: { 409: '`in_use`: one of its clusters is live, or has an open leak' },
  })
  erase(
    @Caller() caller: Principal,
    @Param('name', { schema: Tenant }) name: string,
    @Body({ schema: EraseRequest }) request: EraseRequest,
    @BatchKey() key: BatchKey,
  ): Promise<Erasure> {
    return this.erasures.erase(caller, name, request, key);
  }
}
