import { ClusterCommands, DomainError } from '@app/commands';
import {
  type FieldChange,
  LIMITS,
  type PageQuery,
  type PreviewedCluster,
  type Principal,
  type RolloutPreview,
  type RolloutRequest,
} from '@app/contract';
import { changeObstacle, rolloutObstacle, UNCHANGED, type Verdict, verdictOfRefusal } from '@app/lifecycle';
import { ClusterRepository, ClusterSearch, RolloutItemRepository, type Situation } from '@app/store';
import { shorten } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { paginate, Sequence } from '../http/index.js';

const CLUSTERS_AT_ONCE = 5;
const READY: Verdict = { status: 'waiting', reason: null, message: null };

/** The dry run of a rollout. The garden judges each cluster's change, so the selection comes in pages. */
@Injectable()
export class RolloutPreviews {
  constructor(
    private readonly search: ClusterSearch,
    private readonly clusters: ClusterRepository,
    private readonly items: RolloutItemRepository,
    private readonly commands: ClusterCommands,
  ) {}

  async of(caller: Principal, request: RolloutRequest, page: PageQuery): Promise<RolloutPreview> {
    const selected = await this.search.countSelected(request.selector);
    const { items: ids, next } = await paginate(page, {
      position: Sequence,
      fetch: (after, take) => this.search.selected(request.selector, { after, take }),
      hasMoreAfter: () => false,
      positionOf: ({ seq }) => String(seq),
      view: ({ id }) => id,
    });
    const items: PreviewedCluster[] = [];
    for (let at = 0; at < ids.length; at += CLUSTERS_AT_ONCE) {
      const some = ids.slice(at, at + CLUSTERS_AT_ONCE).map((id) => this.ofCluster(caller, request, id));
      items.push(...(await Promise.all(some)).filter((item) => item !== null));
    }
    return { selected, items, next };
  }

  private async ofCluster(caller: Principal, request: RolloutRequest, id: string): Promise<PreviewedCluster | null> {
    const situation = await this.clusters.situationOf(id);
    if (!situation) return null;
    const { name, namespace, tenant } = situation.cluster;
    const { status, reason, message, changes = [] } = await this.judge(caller, request, situation);
    const shown = thoseThatFit(changes);
    return {
      ...{ clusterId: id, name, namespace, tenant, status, reason, message: message && shorten(message) },
      ...{ changes: shown, omittedChanges: changes.length - shown.length },
    };
  }

  private async judge(
    caller: Principal,
    { patch, toPlanRevision, override }: RolloutRequest,
    { cluster, pauses }: Situation,
  ): Promise<Verdict & { changes?: FieldChange[] }> {
    const heldBy = await this.items.holderOf(cluster.id);
    const obstacle = rolloutObstacle(cluster, { toPlanRevision, pauses, heldBy });
    if (obstacle?.status === 'skipped') return obstacle;
    try {
      const { cluster: after, changes } = await (patch
        ? this.commands.preview(caller, cluster.id, patch, { override })
        : this.commands.toPlanRevision(caller, cluster.id, { dryRun: true }));
      if (changes.length === 0) return obstacle ?? UNCHANGED;
      return changeObstacle(after) ?? { ...(obstacle ?? READY), changes };
    } catch (error) {
      if (error instanceof DomainError && error.kind !== 'unavailable') return verdictOfRefusal(error);
      throw error;
    }
  }
}

function thoseThatFit(changes: FieldChange[]): FieldChange[] {
  let room: number = LIMITS.previewBytes;
  return changes.filter((change) => {
    const bytes = Buffer.byteLength(JSON.stringify(change));
    if (bytes > room) return false;
    room -= bytes;
    return true;
  });
}
