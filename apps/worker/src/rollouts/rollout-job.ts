import { roomIn, type Verdict, verdictOfOperation, verdictOfSuperseded } from '@app/lifecycle';
import type { QueueName, Subject } from '@app/queue';
import {
  ClusterRepository,
  RolloutItemRepository,
  RolloutRepository,
  type RunningItem,
  type StoredRollout,
} from '@app/store';
import { Injectable } from '@nestjs/common';
import { Job, type RunResult } from '../runner/job.js';
import type { Lease } from '../runner/lease.js';
import { RolloutLedger } from './rollout-ledger.js';
import { RolloutStarter } from './rollout-starter.js';

/** A step is short, so that failures are noticed before many more clusters are started on. */
const CLUSTERS_IN_A_STEP = 25;
const REST_SECONDS = 1;

/** One step of a rollout: it records the changes that have ended, and then starts on as many clusters as there is room for. */
@Injectable()
export class RolloutJob extends Job<StoredRollout> {
  readonly name = 'rollouts';
  readonly queues: QueueName[] = ['rollouts'];
  readonly concurrency = 4;

  constructor(
    readonly table: RolloutRepository,
    private readonly items: RolloutItemRepository,
    private readonly clusters: ClusterRepository,
    private readonly ledger: RolloutLedger,
    private readonly starter: RolloutStarter,
  ) {
    super();
  }

  due(): Promise<Subject[]> {
    return this.table.due();
  }

  async run(rollout: StoredRollout, lease: Lease): Promise<RunResult> {
    for (const item of await this.items.running(rollout.id)) await this.follow(lease, item);
    const advanced = await this.startSome(rollout, lease);
    const seconds = advanced > 0 ? 0 : REST_SECONDS;
    const after = await this.ledger.endStep(lease, seconds);
    if (!after) return { summary: 'Another worker has taken the rollout over.' };
    return { summary: `The rollout is ${after.status}.`, again: advanced > 0, sweepInSeconds: REST_SECONDS };
  }

  private async follow(lease: Lease, item: RunningItem): Promise<void> {
    const verdict = await this.verdictOf(item);
    const isNews = verdict && (verdict.status !== item.status || verdict.reason !== item.reason);
    if (isNews) await this.ledger.record(lease, item, verdict);
  }

  private async verdictOf(item: RunningItem): Promise<Verdict | null> {
    if (item.operation.status !== 'superseded') return verdictOfOperation(item.operation);
    const cluster = await this.clusters.find(item.clusterId);
    return cluster && verdictOfSuperseded(cluster, await this.items.refusalSince(item));
  }

  /** Gives how many clusters got further. One that only waits for the same reason as before did not. */
  private async startSome(rollout: StoredRollout, lease: Lease): Promise<number> {
    const roomNow = async (): Promise<number> =>
      roomIn((await this.table.find(rollout.id)) ?? rollout, await this.items.countRunning(rollout.id));
    let room = await roomNow();
    let advanced = 0;
    for (const item of room > 0 ? await this.items.nextWaiting(rollout.id, CLUSTERS_IN_A_STEP) : []) {
      if (room === 0 || lease.stopping.aborted) break;
      const verdict = await this.starter.start(rollout, lease, item);
      if (!verdict) break;
      if (verdict.status !== 'waiting' || verdict.reason !== item.reason) advanced++;
      if (verdict.status === 'running') room--;
      if (verdict.status === 'failed') room = await roomNow();
    }
    return advanced;
  }
}
