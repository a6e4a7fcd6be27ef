import { type BulkEscalation, type BulkEscalationResult, type Escalation, isId, type Principal } from '@app/contract';
import { type Change, type Cluster, escalate } from '@app/lifecycle';
import { ClusterSearch, type Situation } from '@app/store';
import { Injectable } from '@nestjs/common';
import { asConflict, ClusterAccess, noSuchCluster } from '../clusters/cluster-access.js';
import { itemErrorOf, Problem } from '../http/index.js';
import { Batches, type BatchKey } from '../idempotency/batches.js';

type Item = BulkEscalationResult['items'][number];

const canonical = (id: string): string => id.toLowerCase();

function escalation(caller: Principal, { action, reason, finalizer }: Escalation): (situation: Situation) => Change {
  return (situation) =>
    escalate(situation.cluster, situation, { action, reason, finalizer, actor: caller.name }, situation.moment);
}

@Injectable()
export class EscalationsService {
  constructor(
    private readonly access: ClusterAccess,
    private readonly search: ClusterSearch,
    private readonly batches: Batches,
  ) {}

  one(caller: Principal, id: string, request: Escalation): Promise<Cluster> {
    return this.access.change(caller, id, escalation(caller, request));
  }

  /** A cluster that refuses is reported, and the rest are done. */
  async many(caller: Principal, request: BulkEscalation, key: BatchKey): Promise<BulkEscalationResult> {
    // Picked once, since the parts that are done may no longer match the selector.
    const ids = await this.batches.once(key, 'ids', () => this.idsOf(request));
    const escalateEach = (part: string[]): Promise<Item[]> =>
      Array.fromAsync(part, (id) => this.item(caller, id, request));
    // By id, as a change of policy and the lifting of a pause lock them.
    return { items: await this.batches.inParts(key, ids, canonical, escalateEach) };
  }

  private async item(caller: Principal, clusterId: string, request: BulkEscalation): Promise<Item> {
    const item: Item = { clusterId };
    const step = (situation: Situation): Change => {
      item.name = situation.cluster.name;
      return escalation(caller, request)(situation);
    };
    try {
      if (!isId(clusterId)) throw noSuchCluster(clusterId);
      if (request.dryRun) await this.access.situationOf(caller, clusterId).then(step).catch(asConflict);
      else await this.access.change(caller, clusterId, step);
    } catch (error) {
      item.error = itemErrorOf(error);
    }
    return item;
  }

  private async idsOf({ clusterIds = [], selector, expectedCount }: BulkEscalation): Promise<string[]> {
    const named = new Map(clusterIds.map((id) => [canonical(id), id]));
    const ids = selector ? await this.search.deletionIds(selector) : [...named.values()];
    if (expectedCount === undefined || ids.length === expectedCount) return ids;
    const detail = `This picks ${ids.length} clusters, not the ${expectedCount} that you expected, so nothing was done. See them with dryRun and no expectedCount.`;
    throw new Problem(409, 'count_mismatch', detail, { count: ids.length });
  }
}
