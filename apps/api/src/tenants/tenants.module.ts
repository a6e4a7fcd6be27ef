import { Module } from '@nestjs/common';
import { NamedChanges } from '../rules/named-changes.js';
import { MeController } from './me.controller.js';
import { TenantsController } from './tenants.controller.js';
import { TenantsService } from './tenants.service.js';

@Module({ controllers: [MeController, TenantsController], providers: [NamedChanges, TenantsService] })
export class TenantsModule {}
