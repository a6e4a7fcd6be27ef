import { canonicalJson, takeLabels } from '@app/lifecycle';
import { ClusterRepository, PlanRepository, TenantRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Chore } from '../runner/chore.js';

const CLUSTERS_IN_A_STEP = 50;
/** A full look also finds the clusters that a create in flight, or an earlier release, stored without the labels. */
const STEPS_BETWEEN_FULL_LOOKS = 100;

/** Puts a tenant's labels on the clusters that it had before those labels changed. */
@Injectable()
export class TenantLabels extends Chore {
  readonly name = "Putting tenants' labels on their clusters";
  readonly everySeconds = 3;
  /** The labels that every cluster was last seen to have. While they stay the same, no cluster needs to be read. */
  private settled?: { labels: string; steps: number };

  constructor(
    private readonly tenants: TenantRepository,
    private readonly plans: PlanRepository,
    private readonly clusters: ClusterRepository,
  ) {
    super();
  }

  async step(): Promise<boolean> {
    const labels = canonicalJson(await this.tenants.allLabels());
    if (this.settled?.labels === labels && ++this.settled.steps < STEPS_BETWEEN_FULL_LOOKS) return false;
    const ids = await this.tenants.clustersWithOtherLabels(CLUSTERS_IN_A_STEP);
    for (const id of ids) await this.relabel(id);
    this.settled = ids.length === 0 ? { labels, steps: 0 } : undefined;
    return ids.length === CLUSTERS_IN_A_STEP;
  }

  /** The change makes the cluster due, so the sweep wakes it. */
  private async relabel(id: string): Promise<void> {
    await this.clusters.change(id, async ({ cluster, moment }) => {
      const tenant = await this.tenants.find(cluster.tenant);
      const base = await this.plans.baseOf(cluster);
      return takeLabels(cluster, { tenantLabels: tenant?.labels ?? {}, plan: base, base }, moment);
    });
  }
}
