import type { Liveness, Readiness } from '@app/contract';
import { Queues } from '@app/queue';
import { Database } from '@app/store';
import { Controller, Get, ServiceUnavailableException } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';

@Controller()
export class HealthController {
  constructor(
    private readonly db: Database,
    private readonly queues: Queues,
    private readonly fleet: Fleet,
  ) {}

  @Get('healthz')
  liveness(): Liveness {
    return { status: 'ok' };
  }

  /** Unlike the api, a worker can do nothing without any one of its parts. */
  @Get('readyz')
  async readiness(): Promise<Readiness> {
    const [postgres, redis] = await Promise.allSettled([this.db.ping(), this.queues.ping()]);
    const unwatched = this.fleet.namespaces.filter(({ isWatched }) => !isWatched);
    const problems = {
      postgresql: postgres.status === 'rejected' && 'PostgreSQL cannot be reached.',
      redis: redis.status === 'rejected' && 'Redis cannot be reached.',
      garden: unwatched
        .map(({ name, problem }) => problem ?? `The Shoots in ${name} are not being watched yet.`)
        .join(' '),
    };
    const checks = Object.fromEntries(
      Object.entries(problems).map(([part, problem]) => [part, problem ? 'down' : 'up'] as const),
    );
    const detail = Object.values(problems).filter(Boolean).join(' ');
    if (detail) throw new ServiceUnavailableException({ status: 503, code: 'not_ready', detail, checks });
    return { status: 'ok', checks };
  }
}
