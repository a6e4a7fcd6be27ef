import { ProcessMetrics } from '@app/metrics';
import { Controller, Get, Header, UseGuards } from '@nestjs/common';
import { prometheusContentType } from 'prom-client';
import { TokenGuard } from './token.guard.js';

@Controller()
export class MetricsController {
  constructor(private readonly process: ProcessMetrics) {}

  @Get('metrics')
  @UseGuards(TokenGuard)
  @Header('content-type', prometheusContentType)
  metrics(): Promise<string> {
    return this.process.registry.metrics();
  }
}
