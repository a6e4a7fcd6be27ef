import { AllowedActions, ClusterCommands, DomainError, noSuchCluster } from '@app/commands';
import { type BulkEscalation, type BulkEscalationResult, isId, type Principal } from '@app/contract';
import { ClusterRepository, ClusterSearch } from '@app/store';
import { Injectable } from '@nestjs/common';
import { itemErrorOf } from '../http/index.js';
import { Batches, type BatchKey } from '../idempotency/batches.js';

type Item = BulkEscalationResult['items'][number];

const canonical = (id: string): string => id.toLowerCase();

/** Picks the clusters of a bulk escalation, and escalates them one by one. */
@Injectable()
export class EscalationsService {
  constructor(
    private readonly commands: ClusterCommands,
    private readonly clusters: ClusterRepository,
    private readonly search: ClusterSearch,
    private readonly batches: Batches,
    private readonly actions: AllowedActions,
  ) {}

  /** A cluster that refuses, or on which it would do nothing, is reported, and the rest are done. */
  async many(caller: Principal, request: BulkEscalation, key: BatchKey): Promise<BulkEscalationResult> {
    // Picked once, since the parts that are done may no longer match the selector.
    const ids = await this.batches.once(key, 'ids', () => this.idsOf(request));
    const escalateEach = (part: string[]): Promise<Item[]> =>
      Array.fromAsync(part, (id) => this.item(caller, id, request));
    // By id, as a change of policy and the lifting of a pause lock them.
    return { items: await this.batches.inParts(key, ids, canonical, escalateEach) };
  }

  private async item(caller: Principal, clusterId: string, request: BulkEscalation): Promise<Item> {
    const { action, reason, finalizer, dryRun } = request;
    if (!isId(clusterId)) return { clusterId, error: itemErrorOf(noSuchCluster(clusterId)) };
    try {
      const { name } = await this.commands.escalate(
        caller,
        clusterId,
        { action, reason, finalizer },
        { dryRun, needsEffect: true },
      );
      return {
        clusterId,
        name,
        note: dryRun && action === 'force' ? await this.noteOnForce(caller, clusterId) : undefined,
      };
    } catch (refusal) {
      const error = itemErrorOf(refusal);
      return { clusterId, name: (await this.clusters.find(clusterId))?.name, error };
    }
  }

  private async noteOnForce(caller: Principal, id: string): Promise<string | undefined> {
    const cluster = await this.clusters.find(id);
    const context = cluster && (await this.actions.contextOf(caller, cluster));
    return context?.allowedActions.find(({ action }) => action === 'force')?.note;
  }

  private async idsOf({ clusterIds = [], selector, expectedCount }: BulkEscalation): Promise<string[]> {
    const named = new Map(clusterIds.map((id) => [canonical(id), id]));
    const ids = selector ? await this.search.deletionIds(selector) : [...named.values()];
    if (expectedCount === undefined || ids.length === expectedCount) return ids;
    const detail = `The selector matches ${ids.length} clusters, not the ${expectedCount} that you expected, so nothing was done. To list them, send dryRun without expectedCount.`;
    throw DomainError.conflict('count_mismatch', detail, { count: ids.length });
  }
}
