import type { Rollout, RolloutCluster } from '@app/contract';
import { CANCELLED, type Operation, type Verdict } from '@app/lifecycle';
import { shorten } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import type { ClusterFilter } from '../clusters/cluster-filter.js';
import { ClusterSearch } from '../clusters/cluster-search.js';
import { Database } from '../database/database.js';
import { storableText } from '../database/json.js';
import type { RolloutItem } from '../generated/client.js';

export type { RolloutItem };
export type RunningItem = RolloutItem & { operation: Pick<Operation, 'status' | 'error'> };

/** How long a cluster that was not ready for the change is left alone. */
const LOOK_AGAIN_MS = 2000;

/** The clusters of rollouts. Every write needs the rollout's lock. */
@Injectable()
export class RolloutItemRepository {
  constructor(
    private readonly db: Database,
    private readonly search: ClusterSearch,
  ) {}

  /** Fixes the selection, in one statement, so that it is that of one moment however large it is. */
  async select(rolloutId: string, filter: ClusterFilter): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO rollout_items (rollout_id, position, cluster_id, plan, plan_revision, look_at)
      SELECT ${rolloutId}::uuid, c.seq, c.id, c.plan, (SELECT revision FROM plans WHERE name = c.plan), 'epoch'
      FROM clusters c WHERE ${await this.search.selection(filter)}`;
  }

  async counts(rolloutId: string): Promise<Rollout['counts']> {
    const groups = await this.db.client.rolloutItem.groupBy({ by: ['status'], where: { rolloutId }, _count: true });
    const found = Object.fromEntries(groups.map(({ status, _count }) => [status, _count]));
    return { waiting: 0, running: 0, succeeded: 0, failed: 0, skipped: 0, ...found };
  }

  countRunning(rolloutId: string): Promise<number> {
    return this.db.client.rolloutItem.count({ where: { rolloutId, status: 'running' } });
  }

  async has(rolloutId: string, status: Verdict['status']): Promise<boolean> {
    const where = { rolloutId, status };
    return (await this.db.client.rolloutItem.findFirst({ where, orderBy: { lookAt: 'asc' } })) !== null;
  }

  /** In the order of the selection. */
  async list(
    rolloutId: string,
    { status, after, take }: { status?: string[]; after?: bigint; take: number },
  ): Promise<(RolloutCluster & { position: bigint })[]> {
    const rows = await this.db.client.rolloutItem.findMany({
      where: { rolloutId, status: { in: status }, position: { gt: after } },
      include: { cluster: { select: { name: true, namespace: true, tenant: true } } },
      orderBy: { position: 'asc' },
      take,
    });
    return rows.map(({ position, clusterId, cluster, status, reason, message, operationId, ...times }) => ({
      ...{ position, clusterId, ...cluster, status: status as Verdict['status'], reason, message, operationId },
      ...{ startedAt: times.startedAt?.toISOString() ?? null, finishedAt: times.finishedAt?.toISOString() ?? null },
    }));
  }

  async running(rolloutId: string): Promise<RunningItem[]> {
    const items = await this.db.client.rolloutItem.findMany({ where: { rolloutId, status: 'running' } });
    const operations = await this.db.client.operation.findMany({
      where: { id: { in: items.flatMap(({ operationId }) => operationId ?? []) } },
      select: { id: true, status: true, error: true },
    });
    const byId = new Map(operations.map((operation) => [operation.id, operation as RunningItem['operation']]));
    // An erased cluster takes its item and its operation away together, which may happen between the two reads.
    return items.flatMap((item) => {
      const operation = byId.get(item.operationId ?? '');
      return operation ? [{ ...item, operation }] : [];
    });
  }

  /** Those that were never tried come first, so clusters that stay busy hold no others up. */
  async nextWaiting(rolloutId: string, take: number): Promise<RolloutItem[]> {
    return this.db.client.rolloutItem.findMany({
      where: { rolloutId, status: 'waiting', lookAt: { lte: await this.db.now() } },
      orderBy: [{ lookAt: 'asc' }, { position: 'asc' }],
      take,
    });
  }

  /** The rollout that is changing this cluster, if one is. */
  async holderOf(clusterId: string): Promise<string | null> {
    return (await this.db.client.rolloutItem.findFirst({ where: { clusterId, status: 'running' } }))?.rolloutId ?? null;
  }

  /** What the garden has refused for the item's cluster since the item started, if anything. */
  async refusalSince({ clusterId, startedAt }: RolloutItem): Promise<string | null> {
    const where = { clusterId, reason: 'garden_refused', at: { gte: startedAt ?? undefined } };
    return (await this.db.client.transition.findFirst({ where, select: { message: true } }))?.message ?? null;
  }

  /** False, having written nothing, if the item no longer has the status that it was read with. */
  async mark(item: RolloutItem, verdict: Verdict, start?: { operationId: string | null }): Promise<boolean> {
    const { status, reason, message } = verdict;
    const now = await this.db.now();
    const { count } = await this.db.client.rolloutItem.updateMany({
      where: { rolloutId: item.rolloutId, position: item.position, status: item.status },
      data: {
        ...{ status, reason, message: message && storableText(shorten(message)) },
        ...(start && { ...start, startedAt: now }),
        lookAt: new Date(now.getTime() + LOOK_AGAIN_MS),
        finishedAt: status === 'waiting' || status === 'running' ? null : now,
      },
    });
    return count > 0;
  }

  async cancelWaiting(rolloutId: string): Promise<void> {
    const data = { ...CANCELLED, finishedAt: await this.db.now() };
    await this.db.client.rolloutItem.updateMany({ where: { rolloutId, status: 'waiting' }, data });
  }
}
