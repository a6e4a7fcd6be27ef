import { setTimeout as sleep } from 'node:timers/promises';
import { GardenError, patiently, type Garden } from '@app/gardener';
import {
  DELETION_CONFIRMATION,
  finalizersOf,
  hasGivenUp,
  hasSucceeded,
  type Shoot,
  type ShootRef,
} from '@app/lifecycle';
import type { Template } from './template.js';

export const RUN_LABEL = 'conformance.shootkeeper.dev/run';
export const FINALIZER = 'conformance.shootkeeper.dev/hold';
export const APPLIED_FINALIZER = 'conformance.shootkeeper.dev/applied';

export interface Site {
  garden: Garden;
  /** Sends the DELETE where dual approval refuses ours. */
  approver?: Garden;
  namespace: string;
  runId: string;
  waitMs: number;
}

/** One Shoot of this run. Every write is bound to the uid of a Shoot that carries the run's label. */
export class OwnShoot {
  readonly ref: ShootRef;
  /** The garden's reply to the create. */
  asCreated?: Shoot;

  constructor(
    private readonly site: Site,
    number: number,
  ) {
    // A project's name can have ten characters, which leaves eleven.
    this.ref = { namespace: site.namespace, name: `sk-${site.runId}-${number}` };
  }

  manifest({ labels, annotations, spec }: Template, metadata: object = {}) {
    const marks = { labels: { ...labels, [RUN_LABEL]: this.site.runId }, annotations, finalizers: [FINALIZER] };
    return { metadata: { ...this.ref, ...marks, ...metadata }, spec };
  }

  async create(template: Template): Promise<Shoot> {
    this.asCreated = await this.site.garden.createShoot(this.manifest(template));
    return this.asCreated;
  }

  /** Null if there is no Shoot of this name, or if it is someone else's. */
  async find(): Promise<Shoot | null> {
    const shoot = await patiently(() => this.site.garden.getShoot(this.ref));
    return shoot?.metadata.labels?.[RUN_LABEL] === this.site.runId ? shoot : null;
  }

  async get(): Promise<Shoot> {
    const shoot = await this.find();
    if (!shoot) throw new Error(`The Shoot ${this.ref.name} is gone.`);
    return shoot;
  }

  async patch({ metadata, spec }: { metadata?: object; spec?: object }, options: { dryRun?: boolean } = {}) {
    const { uid } = (await this.get()).metadata;
    return this.site.garden.patchShoot(this.ref, { metadata: { uid, ...metadata }, spec }, options);
  }

  annotate(annotations: Record<string, string | null>, options?: { dryRun?: boolean }) {
    return this.patch({ metadata: { annotations } }, options);
  }

  /** Sends a write that is bound to the Shoot's version, and sends it again if Gardener wrote in between. */
  async withLatest<T>(write: (shoot: Shoot) => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await write(await this.get());
      } catch (error) {
        if (tries === 20 || !(error instanceof GardenError && error.kind === 'conflict')) throw error;
      }
    }
  }

  sendDelete(sender: Garden = this.site.garden) {
    return this.withLatest(({ metadata: { uid, resourceVersion } }) =>
      sender.deleteShoot(this.ref, { uid, resourceVersion }),
    );
  }

  async confirmAndDelete() {
    await this.annotate({ [DELETION_CONFIRMATION]: 'true' });
    return this.sendDelete().catch((error) => {
      if (error.kind !== 'forbidden' || !this.site.approver) throw error;
      return this.sendDelete(this.site.approver);
    });
  }

  removeFinalizers() {
    return this.withLatest((shoot) => {
      const finalizers = finalizersOf(shoot).filter((name) => name !== FINALIZER && name !== APPLIED_FINALIZER);
      return this.patch({ metadata: { finalizers, resourceVersion: shoot.metadata.resourceVersion } });
    });
  }

  /** Waits for the condition, and fails at once if Gardener gives up first. */
  until(what: string, signal: AbortSignal, condition: (shoot: Shoot) => unknown): Promise<Shoot> {
    return poll(what, this.site.waitMs, signal, async () => {
      const shoot = await this.get();
      if (condition(shoot)) return shoot;
      if (hasGivenUp(shoot)) throw new Error(`Gardener gave up: ${shoot.status?.lastOperation?.description}`);
    });
  }

  untilSucceeded(signal: AbortSignal): Promise<Shoot> {
    return this.until("Gardener's operation to succeed", signal, hasSucceeded);
  }
}

export async function poll<T>(what: string, waitMs: number, signal: AbortSignal, look: () => Promise<T>) {
  const deadline = performance.now() + waitMs;
  for (let pauseMs = 50; ; pauseMs = Math.min(pauseMs * 1.3, 5_000)) {
    const found = await look();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`The suite waited ${waitMs / 60_000} minutes for ${what}.`);
    await sleep(pauseMs, undefined, { signal });
  }
}
