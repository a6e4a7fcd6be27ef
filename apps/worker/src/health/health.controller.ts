import type { Liveness, Readiness } from '@app/contract';
import { Controller, Get } from '@nestjs/common';
import { WorkerChecks } from './worker-checks.js';

@Controller()
export class HealthController {
  constructor(private readonly checks: WorkerChecks) {}

  @Get('healthz')
  liveness(): Liveness {
    return { status: 'ok' };
  }

  @Get('readyz')
  readiness(): Promise<Readiness> {
    return this.checks.readiness();
  }
}
