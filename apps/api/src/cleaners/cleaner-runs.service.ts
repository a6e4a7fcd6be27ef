import { setTimeout as sleep } from 'node:timers/promises';
import { ClusterCommands, DomainError } from '@app/commands';
import type { CleanerRun, CleanerRunInput, CleanerRunList, PageQuery, Principal } from '@app/contract';
import { currentRequester } from '@app/gardener';
import { CleanerRunRepository, ClusterRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Closing, paginate } from '../http/index.js';

/** Short of the 30 seconds after which many proxies and clients give up. */
export const WAIT_SECONDS = 25;
const POLL_MS = 100;

@Injectable()
export class CleanerRunsService {
  constructor(
    private readonly db: Database,
    private readonly clusters: ClusterRepository,
    private readonly commands: ClusterCommands,
    private readonly runs: CleanerRunRepository,
    private readonly closing: Closing,
  ) {}

  /** Stores the run for a worker, and waits a while for its end. It is carried out whether or not the caller stays. */
  async run(caller: Principal, clusterId: string, input: CleanerRunInput): Promise<CleanerRun> {
    const id = await this.commands.runCleaner(caller, clusterId, input);

    // With an Idempotency-Key this is part of a transaction, and no worker can see the run before we have answered.
    let committed = false;
    this.db.afterCommit(() => (committed = true));
    const deadline = performance.now() + (committed ? WAIT_SECONDS * 1000 : 0);
    for (;;) {
      const run = await this.get(clusterId, id);
      if (run.finishedAt || run.waitingFor || performance.now() >= deadline || this.closing.hasBegun) return run;
      currentRequester().hungUp?.throwIfAborted();
      await sleep(POLL_MS);
    }
  }

  async list(clusterId: string, query: PageQuery): Promise<CleanerRunList> {
    if (!(await this.clusters.find(clusterId))) throw DomainError.notFound('No cluster has this id.');
    return paginate(query, {
      position: z.int(),
      fetch: (after, take) => this.runs.list(clusterId, after ?? 0, take),
      positionOf: ({ position }) => position,
      view: ({ run }) => run,
    });
  }

  async get(clusterId: string, id: string): Promise<CleanerRun> {
    const run = await this.runs.find(clusterId, id);
    if (!run) throw DomainError.notFound('This cluster has no Cleaner run with this id.');
    return run;
  }
}
