import { afterFailure, afterStep, roomIn, type Verdict } from '@app/lifecycle';
import {
  Database,
  type LeaseKey,
  type RolloutItem,
  RolloutItemRepository,
  RolloutRepository,
  type StoredRollout,
  SYSTEM_ACTOR,
} from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';

/** A worker's writes to a rollout. Each takes the rollout's lock, and does nothing if the lease has been lost. */
@Injectable()
export class RolloutLedger {
  constructor(
    private readonly db: Database,
    private readonly rollouts: RolloutRepository,
    private readonly items: RolloutItemRepository,
  ) {}

  /** Call it in the transaction of the cluster's change, and roll that back if it gives false. */
  async start(lease: LeaseKey, item: RolloutItem, verdict: Verdict, operationId: string | null): Promise<boolean> {
    const rollout = await this.lock(lease);
    if (!rollout || roomIn(rollout, await this.items.countRunning(rollout.id)) === 0) return false;
    return this.items.mark(item, verdict, { operationId });
  }

  /** The failure that uses up `maxFailures` halts the rollout in the same transaction. */
  record(lease: LeaseKey, item: RolloutItem, verdict: Verdict): Promise<void> {
    return this.db.transaction(async () => {
      const rollout = await this.lock(lease);
      if (!rollout || !(await this.items.mark(item, verdict)) || verdict.status !== 'failed') return;
      const { id, status, failures } = await this.rollouts.move(rollout, afterFailure(rollout), SYSTEM_ACTOR, 'halt');
      if (status === rollout.status) return;
      const facts = { rolloutId: id, failures, clusterId: item.clusterId, cause: verdict.message };
      this.db.afterCommit(() => log.warn(facts, 'A rollout has halted'));
    });
  }

  /** Gives the lease up, and the rollout as it then is. Under the lock, a resume cannot be lost to a release for good. */
  endStep(lease: LeaseKey, seconds: number): Promise<StoredRollout | null> {
    return this.db.transaction(async () => {
      const rollout = await this.lock(lease);
      if (!rollout) return null;
      const { id, failures } = rollout;
      const left = { waiting: await this.items.has(id, 'waiting'), running: await this.items.has(id, 'running') };
      const { status, hasWork } = afterStep(rollout, left);
      if (status !== rollout.status) await this.rollouts.move(rollout, { status, failures }, SYSTEM_ACTOR, 'finish');
      await this.rollouts.release(lease, hasWork ? seconds : null);
      return { ...rollout, status };
    });
  }

  private async lock({ id, token }: LeaseKey): Promise<StoredRollout | null> {
    const rollout = await this.rollouts.lock(id);
    return rollout?.lease === token ? rollout : null;
  }
}
