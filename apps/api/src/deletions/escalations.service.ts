import { type BulkEscalation, type BulkEscalationResult, type Escalation, isId, type Principal } from '@app/contract';
import { type Change, type Cluster, escalate } from '@app/lifecycle';
import { ClusterSearch, type Situation } from '@app/store';
import { Injectable } from '@nestjs/common';
import { asConflict, ClusterAccess, noSuchCluster } from '../clusters/cluster-access.js';
import { itemErrorOf, Problem } from '../http/index.js';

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
    const items: BulkEscalationResult['items'] = [];
    for (const clusterId of await this.idsOf(request)) {
      const item: (typeof items)[number] = { clusterId };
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
      items.push(item);
    }
    return { items };
  }

  private async idsOf({ clusterIds, selector, expectedCount }: BulkEscalation): Promise<string[]> {
    const ids = selector ? await this.search.deletionIds(selector) : [...new Set(clusterIds)];
    if (expectedCount === undefined || ids.length === expectedCount) return ids;
    const detail = `This picks ${ids.length} clusters, not the ${expectedCount} that you expected, so nothing was done. See them with dryRun.`;
    throw new Problem(409, 'count_mismatch', detail, { count: ids.length });
  }
}
