import { Leak, LeakList, LeakQuery, OptionalReason, type Principal } from '@app/contract';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Access, Caller, WholeFleet } from '../auth/index.js';
import { Endpoint, IdParam } from '../http/index.js';
import { LeaksService } from './leaks.service.js';

@Controller('v1/admin/leaks')
@Access('operator')
export class LeaksController {
  constructor(private readonly leaks: LeaksService) {}

  @Get()
  @WholeFleet()
  @Endpoint('listLeaks', 'List what forced deletions may have left in the cloud', { answer: LeakList })
  list(@Query({ schema: LeakQuery }) query: LeakQuery): Promise<LeakList> {
    return this.leaks.list(query);
  }

  @Post(':id/resolve')
  @Endpoint('resolveLeak', 'Mark a leak as cleaned up', { answer: Leak })
  resolve(
    @Caller() caller: Principal,
    @IdParam() id: string,
    @Body({ schema: OptionalReason }) { reason }: OptionalReason,
  ): Promise<Leak> {
    return this.leaks.resolve(caller, id, reason);
  }
}
