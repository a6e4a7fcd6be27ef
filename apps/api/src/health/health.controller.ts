import { Liveness, Readiness } from '@app/contract';
import { Controller, Get } from '@nestjs/common';
import { Open } from '../auth/index.js';
import { Endpoint } from '../http/index.js';
import { ApiChecks } from './api-checks.js';

@Controller()
@Open()
export class HealthController {
  constructor(private readonly checks: ApiChecks) {}

  @Get('healthz')
  @Endpoint('getLiveness', 'Tell whether the process is alive', { answer: Liveness })
  liveness(): Liveness {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Endpoint('getReadiness', 'Tell whether requests can be served, and which parts are down', {
    answer: Readiness,
    problems: { 503: '`not_ready`: a part that the api needs is down. `checks` names it.' },
  })
  readiness(): Promise<Readiness> {
    return this.checks.readiness();
  }
}
