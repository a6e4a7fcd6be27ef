import { type Garden, GardenError, type ShootChange, type ShootWatch } from '@app/gardener';
import { anotherGardenFault, gardenFault } from '@app/health';
import { type Cluster, isClosed, type ObservedShoot, type Shoot } from '@app/lifecycle';
import type { InstallationRepository } from '@app/store';
import { Fault } from '@app/telemetry';
import { atMost } from '@app/turns';
import type { Digest } from './digest.js';

export interface NamespaceListener {
  digest: Digest;
  onChange(change: ShootChange): void;
  onSynced(): void;
}

/** The event usually comes with the reply. If it is late, it wakes another pass. */
const END_PATIENCE_MS = 100;

/** One project namespace: its Shoots as the watch has them, and whether it is still in the garden that we know. */
export class WatchedNamespace {
  readonly watch: ShootWatch;
  /** Resolves once the first list is in, or the garden has failed to give it. */
  readonly firstContact: Promise<void>;
  private readonly awaitedEnds = new Map<string, () => void>();
  private lastFailure?: unknown;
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
      verify: () => this.verify(),
      onFailure: (error) => {
        this.lastFailure = error;
        resolve();
      },
      onChange: (change) => {
        if (change.deleted) this.awaitedEnds.get(change.uid)?.();
        listener.onChange(change);
      },
      onSynced: () => {
        this.lastFailure = undefined;
        resolve();
        listener.onSynced();
      },
    });
  }

  get isWatched(): boolean {
    return this.watch.synced && this.watch.connected;
  }

  /** Why the Shoots are not being watched. */
  get fault(): Fault | null {
    const { name, lastFailure } = this;
    if (this.isWatched) return null;
    if (lastFailure instanceof AnotherGardenError) return anotherGardenFault(name);
    if (lastFailure instanceof GardenError) return gardenFault(lastFailure, name);
    return new Fault('starting', `The Shoots in ${name} are not being watched yet.`, '');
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

  /** The last state of a Shoot that has just lost its last finalizer, if the watch sees it go. That saves a pass. */
  async awaitEnd(uid: string): Promise<Shoot | undefined> {
    const last = this.watch.tombstone(uid);
    if (last) return last;
    await atMost(END_PATIENCE_MS, (end) => this.awaitedEnds.set(uid, end));
    this.awaitedEnds.delete(uid);
    return this.watch.tombstone(uid);
  }

  /** Rejects unless requests go to the garden that we know. An unbroken watch is proof enough, and costs nothing. */
  async ensureKnown(): Promise<void> {
    if (this.isWatched && this.isKnown) return;
    // The watch keeps asking. Meanwhile this namespace's clusters must not use up the rate limit of the others.
    if (this.fault?.kind === 'forbidden') throw this.lastFailure;
    await (this.sharedCheck ??= this.verify().finally(() => (this.sharedCheck = undefined)));
  }

  /** Asks the garden now. In another garden every Shoot would seem to have been deleted. */
  async verify(): Promise<void> {
    const { epoch } = this.garden;
    const { uid } = await this.garden.getNamespace(this.name);
    const isOurs = await this.installation.recognizes(this.name, uid);
    this.verifiedEpoch = isOurs ? epoch : null;
    if (!isOurs) throw new AnotherGardenError(anotherGardenFault(this.name));
  }
}

class AnotherGardenError extends GardenError {
  constructor({ message, remedy }: Fault) {
    // Not `unavailable`, so that the watch lists anew once the garden is accepted.
    super(`${message} ${remedy}`, { kind: 'conflict' });
  }
}
