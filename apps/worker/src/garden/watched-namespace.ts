import { type Garden, GardenError, type ShootChange, type ShootWatch } from '@app/gardener';
import { type Cluster, isClosed, type ObservedShoot } from '@app/lifecycle';
import type { InstallationRepository } from '@app/store';
import { describeError } from '@app/telemetry';
import type { Digest } from './digest.js';

export interface NamespaceListener {
  digest: Digest;
  onChange(change: ShootChange): void;
  onSynced(): void;
}

/** One project namespace: its Shoots as the watch has them, and whether it is still in the garden that we know. */
export class WatchedNamespace {
  readonly watch: ShootWatch;
  /** Resolves once the first list is in, or the garden has failed to give it. */
  readonly firstContact: Promise<void>;
  /** Why the last look at the namespace failed. */
  problem: string | null = null;
  private sharedCheck?: Promise<void>;
  private verifiedEpoch: number | null = null;

  constructor(
    readonly name: string,
    private readonly garden: Garden,
    private readonly installation: InstallationRepository,
    listener: NamespaceListener,
  ) {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.firstContact = promise;
    this.watch = garden.watchShoots(name, {
      digest: listener.digest,
      verify: () =>
        this.verify().catch((error: unknown) => {
          resolve();
          throw error;
        }),
      onChange: (change) => listener.onChange(change),
      onSynced: () => {
        resolve();
        listener.onSynced();
      },
    });
  }

  get isWatched(): boolean {
    return this.watch.synced && this.watch.connected;
  }

  /** Whether the server that the kubeconfig names at this instant has been seen to be our garden. */
  get isKnown(): boolean {
    return this.verifiedEpoch === this.garden.epoch;
  }

  observe(cluster: Cluster): ObservedShoot {
    if (!this.watch.synced) return { kind: 'unknown' };
    const last = cluster.shoot && !isClosed(cluster) && this.watch.tombstone(cluster.shoot.metadata.uid);
    if (last) return { kind: 'absent', last };
    const shoot = this.watch.get(cluster.name);
    return shoot ? { kind: 'present', shoot, fresh: false } : { kind: 'unknown' };
  }

  /** Rejects unless requests go to the garden that we know. An unbroken watch is proof enough, and costs nothing. */
  async ensureKnown(): Promise<void> {
    if (this.isWatched && this.isKnown) return;
    await (this.sharedCheck ??= this.verify().finally(() => (this.sharedCheck = undefined)));
  }

  /** Asks the garden now. In another garden every Shoot would seem to have been deleted. */
  async verify(): Promise<void> {
    const { epoch } = this.garden;
    try {
      const { uid } = await this.garden.getNamespace(this.name);
      const isOurs = await this.installation.recognizes(this.name, uid);
      this.verifiedEpoch = isOurs ? epoch : null;
      if (!isOurs) throw anotherGarden(this.name);
      this.problem = null;
    } catch (error) {
      this.problem = describeError(error);
      throw error;
    }
  }
}

function anotherGarden(namespace: string): GardenError {
  return new GardenError(
    `The namespace ${namespace} has another uid than before, so this is another garden, and work has stopped. ` +
      `Check KUBECONFIG. If the change is meant, run \`shootkeeper accept-garden ${namespace}\`.`,
    // Not `unavailable`, so that the watch lists anew once the garden is accepted.
    { kind: 'conflict' },
  );
}
