import { Module } from '@nestjs/common';
import { ResourcesModule } from '../resources/resources.module.js';
import { MeController } from './me.controller.js';
import { TenantsController } from './tenants.controller.js';
import { TenantsService } from './tenants.service.js';

@Module({ imports: [ResourcesModule], controllers: [MeController, TenantsController], providers: [TenantsService] })
export class TenantsModule {}
