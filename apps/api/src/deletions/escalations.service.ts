import { type BulkEscalation, type BulkEscalationResult, type Escalation, isId, type Principal } from '@app/contract';
import { type Change, type Cluster, escalate } from '@app/lifecycle';
import { ClusterSearch, type Situation } from '@app/store';
import { Injectable } from '@nestjs/common';
import { asConflict, ClusterAccess, noSuchCluster } from '../clusters/cluster-access.js';
import { inLockOrder, itemErrorOf, Problem } from '../http/index.js';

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
  ) {}

  one(caller: Principal, id: string, request: Escalation): Promise<Cluster> {
    return this.access.change(caller, id, escalation(caller, request));
  }

  /** A cluster that refuses is reported, and the rest are done. */
  async many(caller: Principal, request: BulkEscalation): Promise<BulkEscalationResult> {
    // By id, as a change of policy and the lifting of a pause lock them.
    const items = await inLockOrder(await this.idsOf(request), canonical, (id) => this.item(caller, id, request));
    return { items };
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
