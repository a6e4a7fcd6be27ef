import { ProcessMetrics } from '@app/metrics';
import { Controller, Get, Header } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { prometheusContentType, Registry } from 'prom-client';
import { Access } from '../auth/index.js';
import { InstallationMetrics } from './installation-metrics.js';

/** Any token may read this, so no label may name a tenant or anything of a tenant's. */
@Controller()
@ApiExcludeController()
export class MetricsController {
  constructor(
    private readonly process: ProcessMetrics,
    private readonly installation: InstallationMetrics,
  ) {}

  @Get('metrics')
  @Access('viewer')
  @Header('content-type', prometheusContentType)
  async metrics(): Promise<string> {
    return Registry.merge([await this.installation.read(), this.process.registry]).metrics();
  }
}
