import { DomainError, References } from '@app/commands';
import type { PageQuery, Pause, PauseInput, PauseList, Principal, StartedPause } from '@app/contract';
import { pauseOf, PauseRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { pageBySequence } from '../http/index.js';

@Injectable()
export class PausesService {
  constructor(
    private readonly pauses: PauseRepository,
    private readonly references: References,
  ) {}

  list(query: PageQuery): Promise<PauseList> {
    return pageBySequence(query, (after, take) => this.pauses.active({ after, take }), pauseOf);
  }

  async start(caller: Principal, { scope, reason, policy = null, tenant = null }: PauseInput): Promise<StartedPause> {
    // A pause on a mistyped policy would stop nothing, while seeming to. A tenant needs no resource, and one may be
    // paused ahead of its first cluster, so there the count in the answer is what shows a mistake.
    if (policy !== null) await this.references.policy(policy);
    const started = await this.pauses.start({ scope, reason, policy, tenant }, caller);
    const pause = { ...pauseOf(started), clusters: await this.pauses.coverage(started) };
    log.warn({ pause }, 'A pause was started');
    return pause;
  }

  async lift(caller: Principal, id: string): Promise<Pause> {
    const pause = await this.pauses.lift(id, caller);
    if (!pause) throw DomainError.notFound(`No pause ${id} is on. Someone may have lifted it already.`);
    log.warn({ pauseId: id, actor: caller.name }, 'A pause was lifted');
    return pauseOf(pause);
  }
}
