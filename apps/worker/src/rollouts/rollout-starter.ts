import { ClusterCommands, DomainError, type Options } from '@app/commands';
import type { Principal } from '@app/contract';
import { onBehalfOf } from '@app/gardener';
import {
  changeObstacle,
  rolloutObstacle,
  UNCHANGED,
  type Verdict,
  verdictAtStart,
  verdictOfRefusal,
} from '@app/lifecycle';
import {
  ClusterRepository,
  type LeaseKey,
  type RolloutItem,
  RolloutItemRepository,
  type StoredRollout,
} from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { RolloutLedger } from './rollout-ledger.js';

/** Rolls a cluster's change back. The verdict is null if the rollout itself may not go on. */
class NotStarted extends Error {
  constructor(readonly verdict: Verdict | null) {
    super('The change is not stored');
  }
}

const FAULT: Verdict = {
  status: 'waiting',
  reason: 'internal',
  message: "The change could not be stored, and will be tried again. The worker's log has the cause.",
};

/** Gives one cluster a rollout's change. The change and the item's mark are one transaction, so it is never made twice. */
@Injectable()
export class RolloutStarter {
  constructor(
    private readonly commands: ClusterCommands,
    private readonly clusters: ClusterRepository,
    private readonly items: RolloutItemRepository,
    private readonly ledger: RolloutLedger,
  ) {}

  /** Gives what it has recorded for the item, or null if the step should end. */
  async start(rollout: StoredRollout, lease: LeaseKey, item: RolloutItem): Promise<Verdict | null> {
    try {
      return await this.change(rollout, lease, item);
    } catch (error) {
      const verdict = verdictOfError(error, item);
      if (verdict) await this.ledger.record(lease, item, verdict);
      return verdict;
    }
  }

  private async change(rollout: StoredRollout, lease: LeaseKey, item: RolloutItem): Promise<Verdict | null> {
    const { patch, override } = rollout;
    const id = item.clusterId;
    const situation = await this.clusters.situationOf(id);
    if (!situation) return null;
    const context = { toPlanRevision: !patch, pauses: situation.pauses, heldBy: await this.items.holderOf(id) };
    stopAt(rolloutObstacle(situation.cluster, context));

    let verdict: Verdict | null = null;
    const alsoStore: Options['alsoStore'] = async (before, { cluster: after, transitions }) => {
      // The cluster may have moved on since the look above. `before` is what the change has replaced.
      stopAt(rolloutObstacle(before, { ...context, heldBy: await this.items.holderOf(id) }));
      stopAt(transitions.length === 0 ? UNCHANGED : changeObstacle(after, patch ? undefined : item));
      verdict = verdictAtStart(after);
      const operationId = verdict.status === 'running' ? (after.operation?.id ?? null) : null;
      if (!(await this.ledger.start(lease, item, verdict, operationId))) throw new NotStarted(null);
    };
    const caller = starterOf(rollout);
    await onBehalfOf({ tenant: situation.cluster.tenant }, async () => {
      if (patch) await this.commands.update(caller, id, patch, { override, alsoStore });
      else await this.commands.toPlanRevision(caller, id, { alsoStore });
    });
    return verdict;
  }
}

function stopAt(obstacle: Verdict | null): void {
  if (obstacle) throw new NotStarted(obstacle);
}

/** Each change is a request of the admin who started the rollout. */
function starterOf({ createdBy, credentialId }: StoredRollout): Principal {
  return { name: createdBy, person: createdBy, role: 'admin', tenant: null, credentialId };
}

/** A fault with one cluster must not keep the rollout from the others. */
function verdictOfError(error: unknown, { rolloutId, clusterId }: RolloutItem): Verdict | null {
  if (error instanceof NotStarted) return error.verdict;
  if (error instanceof DomainError && error.kind !== 'unavailable') return verdictOfRefusal(error);
  log.error({ error, rolloutId, clusterId }, 'A rollout could not change a cluster');
  return FAULT;
}
