import { APPLIED_FOR_LABEL, CLUSTER_ID_LABEL, INSTALLATION_LABEL, isOlderVersion, type Shoot } from '@app/lifecycle';
import { LRUCache } from 'lru-cache';
import { PackedShoot } from './packing.js';

export interface ShootEntry {
  name: string;
  uid: string;
  /** Only ours. The others can be large, and stay in the compressed Shoot. */
  labels: Record<string, string>;
  digest: string;
}

export interface ShootChange extends ShootEntry {
  /** The Shoot has left the cache. Only a tombstone proves that it has left the garden. */
  deleted: boolean;
}

interface Stored {
  entry: ShootEntry;
  resourceVersion: string;
  packed: PackedShoot;
  /** Put in by `remember`, so the watch may still deliver what came before it. */
  ahead: boolean;
  /** The last list that held it, or during which it was stored. */
  listing: number;
}

export const TOMBSTONE_LIFETIME_MS = 15 * 60_000;
export const MAX_TOMBSTONES = 5000;
const MAX_TOMBSTONE_BYTES = 32 * 1024 * 1024;
const MAX_UNCOMPRESSED_BYTES = 4 * 1024 * 1024;
const OUR_LABELS = [CLUSTER_ID_LABEL, INSTALLATION_LABEL, APPLIED_FOR_LABEL];

/** The Shoots of one namespace, compressed, in the newest state that a list, a watch or a reply has shown. */
export class ShootCache {
  private readonly shoots = new Map<string, Stored>();
  private readonly tombstones = new LRUCache<string, PackedShoot>({
    ...{ max: MAX_TOMBSTONES, ttl: TOMBSTONE_LIFETIME_MS, ttlResolution: 0, perf: { now: () => performance.now() } },
    ...{ maxSize: MAX_TOMBSTONE_BYTES, sizeCalculation: (packed) => packed.length },
  });
  /** By uid. A Shoot that has changed lately is likely to change or be read again soon, so it is not compressed yet. */
  private readonly uncompressed = new LRUCache<string, PackedShoot>({
    ...{ maxSize: MAX_UNCOMPRESSED_BYTES, sizeCalculation: (packed) => packed.length },
    dispose: (packed, _uid, reason) => reason === 'evict' && packed.compress(),
  });
  private listing = 0;
  /** Every change up to this resourceVersion is in the cache. Unknown until a list is complete. */
  position: string | undefined;

  constructor(
    private readonly digest: (shoot: Shoot) => string,
    private readonly onChange: (change: ShootChange) => void,
  ) {}

  get(name: string): Shoot | undefined {
    return this.shoots.get(name)?.packed.unpack();
  }

  entries(): ShootEntry[] {
    return Array.from(this.shoots.values(), ({ entry }) => entry);
  }

  tombstone(uid: string): Shoot | undefined {
    return this.tombstones.peek(uid)?.unpack();
  }

  remember(shoot: Shoot): void {
    const { name, uid, resourceVersion } = shoot.metadata;
    if (!resourceVersion || this.tombstones.has(uid)) return;
    // The watch is past this version: the cache has it, or something newer, or has seen the Shoot vanish.
    const known = [this.position, this.shoots.get(name)?.resourceVersion];
    if (known.some((version) => version !== undefined && !isOlderVersion(version, resourceVersion))) return;
    this.store(shoot, true);
  }

  /** Takes an ADDED or MODIFIED event. */
  changed(shoot: Shoot): void {
    this.position = shoot.metadata.resourceVersion;
    if (!this.isAheadOf(shoot)) this.observe(shoot);
  }

  /** Takes a DELETED event. */
  deleted(shoot: Shoot): void {
    const { name, uid, resourceVersion } = shoot.metadata;
    this.position = resourceVersion;
    this.tombstones.set(uid, this.pack(shoot));
    if (this.shoots.get(name)?.entry.uid === uid) this.shoots.delete(name);
    this.onChange({ ...this.entryOf(shoot), deleted: true });
  }

  beginList(): void {
    this.position = undefined;
    this.listing += 1;
  }

  /** A list overrules all that was known before it began, even newer versions: the garden may have been restored. */
  listed(shoot: Shoot): void {
    const storedMeanwhile = this.shoots.get(shoot.metadata.name)?.listing === this.listing;
    if (!(storedMeanwhile && this.isAheadOf(shoot))) this.observe(shoot);
  }

  endList(resourceVersion: string): void {
    this.position = resourceVersion;
    for (const [name, stored] of this.shoots) {
      const listed = stored.listing === this.listing && !stored.ahead;
      const newerThanList = stored.listing === this.listing && isOlderVersion(resourceVersion, stored.resourceVersion);
      if (listed || newerThanList) continue;
      this.shoots.delete(name);
      this.onChange({ ...stored.entry, deleted: true });
    }
  }

  private isAheadOf({ metadata }: Shoot): boolean {
    const stored = this.shoots.get(metadata.name);
    return stored?.ahead === true && isOlderVersion(metadata.resourceVersion, stored.resourceVersion);
  }

  private observe(shoot: Shoot): void {
    const before = this.shoots.get(shoot.metadata.name)?.entry;
    this.tombstones.delete(shoot.metadata.uid);
    const entry = this.store(shoot, false);
    if (before && before.uid !== entry.uid) this.onChange({ ...before, deleted: true });
    if (before?.uid !== entry.uid || before.digest !== entry.digest) this.onChange({ ...entry, deleted: false });
  }

  private store(shoot: Shoot, ahead: boolean): ShootEntry {
    const { name, uid, resourceVersion } = shoot.metadata;
    const stored = this.shoots.get(name);
    const isEcho = stored?.entry.uid === uid && stored.resourceVersion === resourceVersion && stored.ahead;
    const { entry, packed } = isEcho ? stored : { entry: this.entryOf(shoot), packed: this.pack(shoot) };
    this.shoots.set(name, { entry, resourceVersion, packed, ahead, listing: this.listing });
    return entry;
  }

  /** A list is compressed at once, since most of its Shoots are at rest. */
  private pack(shoot: Shoot): PackedShoot {
    const packed = new PackedShoot(shoot);
    if (this.position === undefined || packed.length > MAX_UNCOMPRESSED_BYTES / 16) packed.compress();
    else this.uncompressed.set(shoot.metadata.uid, packed);
    return packed;
  }

  private entryOf(shoot: Shoot): ShootEntry {
    const { name, uid, labels } = shoot.metadata;
    const ours: Record<string, string> = {};
    for (const key of OUR_LABELS) if (labels?.[key] !== undefined) ours[key] = labels[key];
    return { name, uid, labels: ours, digest: this.digest(shoot) };
  }
}
