import { Module } from '@nestjs/common';
import { TenantLabels } from './tenant-labels.js';

@Module({ providers: [TenantLabels] })
export class TenantsModule {}
