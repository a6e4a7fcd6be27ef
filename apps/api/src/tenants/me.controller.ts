import { Me, type Principal } from '@app/contract';
import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, Caller } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { TenantsService } from './tenants.service.js';

// Generated clients name a class after the tag, so it is the one that release 0.1.0 had.
@ApiTags('Session')
@Controller('v1/me')
export class MeController {
  constructor(private readonly tenants: TenantsService) {}

  @Get()
  @Access('viewer')
  @Endpoint('getMe', "Show the caller's name, role and tenant, and the tenant's usage", { answer: Me })
  me(@Caller() caller: Principal): Promise<Me> {
    return this.tenants.me(caller);
  }
}
