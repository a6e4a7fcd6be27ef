import { setTimeout as sleep } from 'node:timers/promises';
import { WorkerSettings } from '@app/config';
import { onBehalfOf } from '@app/gardener';
import type { QueueName, Subject } from '@app/queue';
import { type Claim, PassRepository, SweepRepository } from '@app/store';
import { withLogContext } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { Job, type RunResult } from '../runner/job.js';
import type { Lease } from '../runner/lease.js';
import { DecideLoop } from './decide-loop.js';
import { resultOf } from './result.js';

const FIRST_LIST_PATIENCE_MS = 30_000;
/** A burst lasts while passes keep starting, at least this often, with half of the slots in use. */
const BURST_MS = 1000;
/** In a burst, most changed Shoots have a job waiting. Comparing them with the database would only cost each a write. */
const COMPARISON_IN_BURST_MS = 30_000;

@Injectable()
export class PassJob extends Job<Claim> {
  readonly name = 'passes';
  readonly queues: QueueName[] = ['deprovisioning', 'provisioning'];
  readonly concurrency: number;
  override readonly sweepSeconds = 0.5;
  private underWay = 0;
  private burstEndsAt = 0;
  private comparedAt = -Infinity;

  constructor(
    settings: WorkerSettings,
    readonly table: PassRepository,
    private readonly sweeps: SweepRepository,
    private readonly fleet: Fleet,
    private readonly loop: DecideLoop,
  ) {
    super();
    this.concurrency = settings.concurrency;
  }

  /** Until its first list is in, a worker would have to ask the garden about every cluster that it is woken for. */
  override ready(): Promise<unknown> {
    const listed = Promise.all(this.fleet.namespaces.map(({ firstContact }) => firstContact));
    return Promise.race([listed, sleep(FIRST_LIST_PATIENCE_MS, undefined, { ref: false })]);
  }

  override async prepareSweep(): Promise<number | null> {
    const now = performance.now();
    if (now >= Math.min(this.burstEndsAt, this.comparedAt + COMPARISON_IN_BURST_MS)) {
      await this.fleet.markDiffering();
      this.comparedAt = now;
    }
    return this.sweeps.secondsToNextDue();
  }

  due(queue: QueueName): Promise<Subject[]> {
    return this.table.due({ deleting: queue === 'deprovisioning' });
  }

  async run(claim: Claim, lease: Lease): Promise<RunResult> {
    this.fleet.rememberTenant(claim.cluster);
    if (this.underWay++ >= this.concurrency / 2) this.burstEndsAt = performance.now() + BURST_MS;
    const pass = await withLogContext({ passId: lease.token }, () =>
      this.fleet.wakeUps.during(lease.id, () =>
        onBehalfOf({ tenant: claim.cluster.tenant }, () => this.loop.run(claim, lease)),
      ),
    ).finally(() => this.underWay--);
    return { ...resultOf(pass), sweepInSeconds: pass.dueInSeconds };
  }
}
