import { setTimeout as sleep } from 'node:timers/promises';
import { isOlderVersion, type JsonObject, type Shoot } from '@app/lifecycle';
import { log } from '@app/telemetry';
import { unlessAborted, type ApiClient } from '../connection/api-client.js';
import type { Call } from '../connection/call.js';
import { GardenError } from '../garden-error.js';
import { listShootPage, shootTarget, toShoot, type ShootPage } from '../shoots.js';
import { textAt } from '../json-path.js';
import { ShootCache, type ShootChange, type ShootEntry } from './shoot-cache.js';

export interface ShootWatchOptions {
  /** Awaited before every connection. While it rejects, the cache stays as it is. */
  verify: () => Promise<void>;
  /** Sums up what matters about a Shoot. One is kept for each, so keep it short. */
  digest: (shoot: Shoot) => string;
  /** Also called for each Shoot of the first list. */
  onChange: (change: ShootChange) => void;
  /** Called after every complete list. */
  onSynced: () => void;
  /** Called each time that the watch cannot be verified, listed or kept open. */
  onFailure?: (error: unknown) => void;
  /** How long a watch may say nothing before it is replaced. 75 seconds unless set. */
  silenceMs?: number;
}

const DEFAULT_SILENCE_MS = 75_000;
const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 2000;
/** A connection that ends sooner counts as a failure, so that we never spin on a server that hangs up. */
const STEADY_MS = 1000;

/** Keeps the Shoots of one namespace in memory, by one list and then a watch, through any outage. */
export class ShootWatch {
  private readonly cache: ShootCache;
  private readonly stopping = new AbortController();
  private connection = new AbortController();
  private mustList = true;
  private lastProblem?: string;
  private readonly state = { synced: false, connected: false, lastHeardAt: performance.now() };

  constructor(
    private readonly client: ApiClient,
    private readonly namespace: string,
    private readonly options: ShootWatchOptions,
    private readonly onStop: () => void,
  ) {
    this.cache = new ShootCache(
      (shoot) => this.guarded(() => options.digest(shoot)) ?? shoot.metadata.resourceVersion,
      (change) => this.guarded(() => options.onChange(change)),
    );
    // Deferred, so that the callbacks can refer to this watch.
    queueMicrotask(() => void this.run());
  }

  /** Whether a complete list of the kubeconfig's present server has been read. An outage does not reset it. */
  get synced(): boolean {
    return this.state.synced;
  }

  /** Whether events are arriving. It stays true while a watch that ended on time is renewed. */
  get connected(): boolean {
    return this.state.connected;
  }

  /** When the garden last spoke on this watch, on the clock of `performance.now()`. */
  get lastHeardAt(): number {
    return this.state.lastHeardAt;
  }

  /** A copy of the Shoot. Its absence here is no proof that it is absent from the garden. */
  get(name: string): Shoot | undefined {
    return this.cache.get(name);
  }

  entries(): ShootEntry[] {
    return this.cache.entries();
  }

  /** The last state of a Shoot whose DELETED event came lately. */
  tombstone(uid: string): Shoot | undefined {
    return this.cache.tombstone(uid);
  }

  /** Stores a write's reply or a fresh read, unless something newer is known. Neither it nor its echo is a change. */
  remember(shoot: Shoot): void {
    this.cache.remember(shoot);
  }

  /** Verifies and lists anew, since resource versions mean nothing to another server. */
  startOver(): void {
    this.mustList = true;
    this.state.synced = false;
    this.disconnect();
  }

  stop(): void {
    this.stopping.abort();
    this.disconnect();
    this.onStop();
  }

  private disconnect(): void {
    this.state.connected = false;
    this.connection.abort();
  }

  private async run(): Promise<void> {
    let backoffMs = FIRST_BACKOFF_MS;
    while (!this.stopping.signal.aborted) {
      this.connection = new AbortController();
      const { signal } = this.connection;
      try {
        await this.verify(signal);
        if (this.mustList || (!this.connected && (await this.gardenWentBack(signal)))) await this.list(signal);
        const startedAt = performance.now();
        await this.follow(signal).finally(() => {
          if (performance.now() - startedAt >= STEADY_MS && this.connected) backoffMs = 0;
        });
      } catch (error) {
        this.state.connected = false;
        if (!signal.aborted) this.noteFailure(error);
      }
      await sleep(backoffMs * (1 - Math.random() / 4), undefined, { signal: this.stopping.signal }).catch(() => {});
      backoffMs = Math.min(Math.max(backoffMs * 2, FIRST_BACKOFF_MS), MAX_BACKOFF_MS);
    }
  }

  private async verify(signal: AbortSignal): Promise<void> {
    try {
      await unlessAborted(this.options.verify(), signal);
    } catch (error) {
      // Unless the garden was merely away, what is accepted later may be another garden at the same address.
      if (!(error instanceof GardenError && error.kind === 'unavailable')) this.mustList = true;
      throw error;
    }
  }

  /** A garden restored from a backup accepts a watch from a version that it has not reached, and then says nothing. */
  private async gardenWentBack(signal: AbortSignal): Promise<boolean> {
    const { resourceVersion } = await listShootPage(this.client, this.namespace, { limit: 1, signal, unmetered: true });
    return isOlderVersion(resourceVersion, this.cache.position ?? '');
  }

  private async list(signal: AbortSignal): Promise<void> {
    this.mustList = true;
    this.cache.beginList();
    let page: ShootPage | undefined;
    do {
      page = await listShootPage(this.client, this.namespace, {
        cursor: page?.next,
        limit: page?.nextLimit,
        signal,
        unmetered: true,
      });
      signal.throwIfAborted();
      this.state.lastHeardAt = performance.now();
      for (const shoot of page.items) this.cache.listed(shoot);
    } while (page.next);
    this.cache.endList(page.resourceVersion);
    this.mustList = false;
    this.state.synced = true;
    this.guarded(() => this.options.onSynced());
  }

  private async follow(signal: AbortSignal): Promise<void> {
    const silenceMs = this.options.silenceMs ?? DEFAULT_SILENCE_MS;
    const call: Call = {
      verb: 'watch',
      target: shootTarget({ namespace: this.namespace }),
      action: `watch the Shoots in ${this.namespace}`,
      query: {
        watch: true,
        allowWatchBookmarks: true,
        resourceVersion: this.cache.position,
        // An idle garden sends no bookmarks. Asking it to end the watch in time is what tells idle from dead.
        timeoutSeconds: Math.max(1, Math.floor((silenceMs * 0.8) / 1000)),
      },
      signal,
      unmetered: true,
    };
    await this.client.watch(call, {
      silenceMs,
      onOpen: () => this.noteConnected(),
      onEvent: (type, object) => this.take(call, type, object),
    });
    this.state.lastHeardAt = performance.now();
  }

  private take(call: Call, type: string, object: JsonObject): void {
    this.state.lastHeardAt = performance.now();
    if (type === 'BOOKMARK') this.cache.position = textAt(object, 'metadata', 'resourceVersion') ?? this.cache.position;
    else if (type === 'DELETED') this.cache.deleted(toShoot(this.client, call, object));
    else this.cache.changed(toShoot(this.client, call, object));
  }

  private noteConnected(): void {
    this.state.connected = true;
    this.state.lastHeardAt = performance.now();
    if (this.lastProblem) log.info({ namespace: this.namespace }, 'Watching Shoots again');
    this.lastProblem = undefined;
  }

  private noteFailure(error: unknown): void {
    if (error instanceof GardenError && error.status === 410) this.mustList = true;
    const problem = error instanceof Error ? error.message : String(error);
    if (problem !== this.lastProblem)
      log.warn({ namespace: this.namespace, problem }, 'The Shoot watch will reconnect');
    this.lastProblem = problem;
    this.guarded(() => this.options.onFailure?.(error));
  }

  /** A callback that fails on one Shoot must not blind us to all the others. */
  private guarded<T>(callback: () => T): T | undefined {
    try {
      return callback();
    } catch (error) {
      log.error({ namespace: this.namespace, err: error }, 'A callback of the Shoot watch failed');
      return undefined;
    }
  }
}
