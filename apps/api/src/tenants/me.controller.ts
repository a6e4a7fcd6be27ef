import { Me, type Principal } from '@app/contract';
import { Controller, Get } from '@nestjs/common';
import { Access, Caller } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { TenantsService } from './tenants.service.js';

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
