import { managedNamespaces, WorkerSettings } from '@app/config';
import { IdInput } from '@app/contract';
import { Garden, type ShootChange, type ShootEntry } from '@app/gardener';
import { type Cluster, labelledClusterId, lateApplierOf } from '@app/lifecycle';
import { Queues } from '@app/queue';
import { InstallationRepository, type ShootDigest, SweepRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Digest, digestUnder, isDeletingDigest } from './digest.js';
import { type Change, WakeUps } from './wake-ups.js';
import { WatchedNamespace } from './watched-namespace.js';

const BATCH_SIZE = 1000;
/** Catches what no event announces, such as a database that was restored under a running worker. */
const FULL_COMPARISON_MS = 60_000;

/** What has not been compared with the database yet. */
interface Backlog {
  changed: Map<string, ShootDigest>;
  fullComparisonAt: number;
}

/** The watches of all managed namespaces. A change wakes its cluster, and is remembered in case that is lost. */
@Injectable()
export class Fleet implements OnModuleInit {
  installation = '';
  readonly digest: Digest;
  readonly wakeUps = new WakeUps((clusterId, change) => {
    this.wake(clusterId, change).catch((error: unknown) => log.debug({ clusterId, error }, 'The sweep must wake this'));
  });
  /** A wake-up waits for its tenant's turn, but a Shoot does not name its tenant. */
  private readonly tenants = new LRUCache<string, string>({ max: 20_000 });
  private readonly backlogs = new Map<WatchedNamespace, Backlog>();

  constructor(
    private readonly settings: WorkerSettings,
    private readonly garden: Garden,
    private readonly queues: Queues,
    private readonly installations: InstallationRepository,
    private readonly sweeps: SweepRepository,
  ) {
    this.digest = digestUnder(settings.finalizer);
  }

  get namespaces(): WatchedNamespace[] {
    return [...this.backlogs.keys()];
  }

  namespace(name: string): WatchedNamespace | undefined {
    return this.namespaces.find((namespace) => namespace.name === name);
  }

  async onModuleInit(): Promise<void> {
    const names = managedNamespaces(this.settings, this.garden.defaultNamespace);
    this.installation = await this.installations.id();
    for (const name of names) {
      const backlog: Backlog = { changed: new Map(), fullComparisonAt: 0 };
      const namespace: WatchedNamespace = new WatchedNamespace(name, this.garden, this.installations, {
        digest: this.digest,
        // The first list is all changes. Comparing it with the database spares an idle fleet a pass each.
        onChange: (change) => namespace.watch.synced && this.noteChange(backlog, change),
        onSynced: () => (backlog.fullComparisonAt = 0),
      });
      this.backlogs.set(namespace, backlog);
    }
  }

  rememberTenant({ id, tenant }: Cluster): void {
    this.tenants.set(id, tenant);
  }

  /** Makes due, in the database, each cluster whose Shoot has changed since its last pass. */
  async markDiffering(): Promise<void> {
    for (const [namespace, backlog] of this.backlogs) {
      if (!namespace.isWatched) continue;
      if (performance.now() >= backlog.fullComparisonAt) await this.queueEverything(namespace, backlog);
      const pending = [...backlog.changed.values()];
      for (let start = 0; start < pending.length; start += BATCH_SIZE) {
        const batch = pending.slice(start, start + BATCH_SIZE);
        const held = new Set(await this.sweeps.markDiffering(namespace.name, batch));
        for (const observed of batch) {
          const isSettled = !held.has(observed.name) && backlog.changed.get(observed.name) === observed;
          if (isSettled) backlog.changed.delete(observed.name);
        }
      }
    }
  }

  private async wake(id: string, { name, deleted, digest }: Change): Promise<void> {
    const tenant = this.tenants.get(id) ?? (await this.sweeps.tenantOf(id));
    if (tenant === null) return;
    const queue = deleted || isDeletingDigest(digest) ? 'deprovisioning' : 'provisioning';
    await this.queues.wake(queue, { id, name, tenant }, deleted ? 'Its Shoot is gone.' : 'Its Shoot has changed.');
  }

  private async queueEverything({ name, watch }: WatchedNamespace, backlog: Backlog): Promise<void> {
    const recorded = await this.sweeps.namesWithShoots(name);
    backlog.fullComparisonAt = performance.now() + FULL_COMPARISON_MS;
    for (const each of recorded) backlog.changed.set(each, { name: each, digest: null, labelledId: null });
    for (const entry of watch.entries()) backlog.changed.set(entry.name, this.digestOf(entry));
  }

  private noteChange(backlog: Backlog, change: ShootChange): void {
    const observed = this.digestOf(change);
    backlog.changed.set(change.name, change.deleted ? { ...observed, digest: null } : observed);
    if (observed.labelledId) this.wakeUps.changed(observed.labelledId, change);
  }

  private digestOf({ name, digest, labels }: ShootEntry): ShootDigest {
    const id = labelledClusterId(labels, this.installation) ?? lateApplierOf(labels);
    // Anyone who can edit a Shoot can put anything in its labels.
    const labelledId = IdInput.safeParse(id).data ?? null;
    return { name, digest, labelledId };
  }
}
