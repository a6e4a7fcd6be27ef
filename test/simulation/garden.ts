// A model of Gardener's API server for one Shoot name. It shares types with the rules, and no code.
import type { LastError, Request, Shoot, ShootMetadata, ShootStatus } from '@app/lifecycle';

export const CONFIRM = 'confirmation.gardener.cloud/deletion';
export const FORCE = 'confirmation.gardener.cloud/force-deletion';
export const OPERATION = 'gardener.cloud/operation';
const CLEANUP = 'shoot.gardener.cloud/cleanup-webhooks-finalize-grace-period-seconds';
const UNDO_MS = 60_000;
export const OUR_FINALIZER = 'shootkeeper.dev/history';
export const FORCE_CODES = [
  'ERR_INFRA_UNAUTHENTICATED',
  'ERR_INFRA_UNAUTHORIZED',
  'ERR_INFRA_DEPENDENCIES',
  'ERR_CONFIGURATION_PROBLEM',
  'ERR_CLEANUP_CLUSTER_RESOURCES',
];

export type Write = Exclude<Request, { verb: 'read' | 'takeInventory' }>;
export type Answer = 200 | 403 | 404 | 409 | 422 | 500;
/** Faults that never heal by themselves. */
export const DEFECTS = [
  'answers 409 to every patch',
  'answers 403 to every write',
  'answers 500 to every write',
  'drops a grace annotation',
  'drops every annotation',
  'undoes our writes',
  'has a silent gardenlet',
] as const;
export type Defect = (typeof DEFECTS)[number] | 'is sound';
export type Maker = 'shootkeeper' | 'adoptee' | 'stranger';

/** What really happened to one Shoot, which its status shows only in part. */
export interface Truth {
  maker: Maker;
  deletedAt?: number;
  /** When an attempt to delete first raised each task and code. */
  firstRaised: Map<string, number>;
  /** The entries of `lastErrors` that an attempt to delete raised, with the generation it worked on. */
  raisedByDeletion: Map<LastError, number>;
  finalizerSetBy: Set<'patch' | 'apply'>;
  /** Its last state, once it has gone. */
  last?: Shoot;
}

export function stamp(ms: number): string {
  return new Date(ms).toISOString().slice(0, 19) + 'Z';
}

function merge(target: any, patch: any): any {
  if (typeof patch !== 'object' || Array.isArray(patch)) return patch;
  const merged = { ...target };
  for (const key in patch) {
    if (patch[key] === null) delete merged[key];
    else merged[key] = merge(merged[key], patch[key]);
  }
  return merged;
}

export class Garden {
  /** Every state that the name has been in, oldest first. None is ever changed, so a watch can lag on this. */
  readonly versions: (Shoot | null)[] = [null];
  readonly truths = new Map<string, Truth>();
  /** Dual approval, and a webhook that makes hibernation impossible. */
  refuses: 'nothing' | 'deletion' | 'hibernation' = 'nothing';
  defect: Defect = 'is sound';
  /** When a controller next takes off what shootkeeper has written. */
  undoesAt = Infinity;

  constructor(readonly clock: { now: number }) {}

  get shoot(): Shoot | null {
    return this.versions[this.versions.length - 1]!;
  }

  get truth(): Truth | undefined {
    return this.shoot ? this.truths.get(this.shoot.metadata.uid) : undefined;
  }

  /** Takes a write of shootkeeper's. Nobody else's suffers from a defect. */
  write(request: Write): Answer {
    const { defect } = this;
    if (defect === 'answers 403 to every write') return 403;
    if (defect === 'answers 500 to every write') return 500;
    if (defect === 'answers 409 to every patch' && (request.verb === 'patch' || request.verb === 'apply')) return 409;
    if (defect === 'undoes our writes') this.undoesAt = Math.min(this.undoesAt, this.clock.now + UNDO_MS);
    if (request.verb === 'create') return this.create(request.manifest, 'shootkeeper');
    if (request.verb === 'patch') return this.patch(this.mutated(request.patch));
    if (request.verb === 'apply') return this.apply(request.manifest);
    if (!this.shoot) return 404;
    if (!this.matches(request)) return 409;
    return this.refuses === 'deletion' ? 403 : this.delete();
  }

  undoOurWrites(): void {
    this.undoesAt = Infinity;
    if (this.defect !== 'undoes our writes' || this.truth?.maker === 'stranger') return;
    this.patch({ metadata: { annotations: { [CLEANUP]: null, [CONFIRM]: null } } });
    this.setFinalizer(OUR_FINALIZER, false);
  }

  create({ metadata, spec }: any, maker: Maker): Answer {
    if (this.shoot) return 409;
    if (spec.purpose === 'nonsense') return 422;
    const uid = `uid-${this.truths.size + 1}`;
    const finalizerSetBy = new Set<'patch'>(metadata.finalizers?.includes(OUR_FINALIZER) ? ['patch'] : []);
    this.truths.set(uid, { maker, firstRaised: new Map(), raisedByDeletion: new Map(), finalizerSetBy });
    this.store({ metadata: { ...metadata, uid, generation: 1 }, spec: { maintenance: { autoUpdate: true }, ...spec } });
    return 200;
  }

  patch(patch: any): Answer {
    const before = this.shoot;
    if (!before) return 404;
    if (!this.matches(patch.metadata ?? {})) return 409;
    const after: Shoot = merge(before, patch);
    const specChanged = JSON.stringify(after.spec) !== JSON.stringify(before.spec);
    const answer = this.admit(before, after, specChanged);
    if (answer !== 200) return answer;

    const { [OPERATION]: operation, ...annotations } = after.metadata.annotations ?? {};
    const state = before.status?.lastOperation?.state;
    const bumped = specChanged || annotations[FORCE] !== before.metadata.annotations?.[FORCE];
    const consumed = !bumped && state !== undefined && operation === (state === 'Failed' ? 'retry' : 'reconcile');
    const generation = before.metadata.generation + Number(bumped || consumed);
    const metadata = { ...after.metadata, generation, ...(consumed && { annotations }) };
    if (!specChanged && JSON.stringify(metadata) === JSON.stringify(before.metadata)) return 200;
    const { finalizerSetBy } = this.truth!;
    if (!metadata.finalizers?.includes(OUR_FINALIZER)) finalizerSetBy.clear();
    else if (finalizerSetBy.size === 0) finalizerSetBy.add('patch');
    this.store({ ...after, metadata });
    return 200;
  }

  delete(): Answer {
    const { shoot } = this;
    if (!shoot) return 404;
    if (shoot.metadata.annotations?.[CONFIRM] !== 'true') return 403;
    if (shoot.metadata.deletionTimestamp) return 200;
    this.truth!.deletedAt = Math.floor(this.clock.now / 1000) * 1000;
    const generation = shoot.metadata.generation + 1;
    this.setMetadata({ deletionTimestamp: stamp(this.clock.now), deletionGracePeriodSeconds: 0, generation });
    return 200;
  }

  setMetadata(metadata: Partial<ShootMetadata>): void {
    this.store({ ...this.shoot!, metadata: { ...this.shoot!.metadata, ...metadata } });
  }

  /** Scheduling completes the spec, and Gardener keeps a label of its own. */
  schedule(): void {
    const { metadata, spec } = this.shoot!;
    const labels = { ...metadata.labels, 'shoot.gardener.cloud/status': 'healthy' };
    this.store({
      ...this.shoot!,
      metadata: { ...metadata, labels, generation: metadata.generation + 1 },
      spec: { ...spec, seedName: 'seed' },
    });
  }

  setStatus(status: ShootStatus): void {
    this.store({ ...this.shoot!, status: { ...this.shoot!.status, ...status } });
  }

  setFinalizer(name: string, present: boolean): Answer {
    const finalizers = this.shoot?.metadata.finalizers ?? [];
    if (finalizers.includes(name) === present) return 200;
    return this.patch({
      metadata: { finalizers: present ? [...finalizers, name] : finalizers.filter((f) => f !== name) },
    });
  }

  /** What a mutating webhook leaves of a patch. It lets removals through. */
  private mutated(patch: any): any {
    const drops = (key: string) =>
      this.defect === 'drops every annotation' || (this.defect === 'drops a grace annotation' && key === CLEANUP);
    const { annotations, ...metadata } = patch.metadata;
    const kept = Object.entries(annotations ?? {}).filter(([key, value]) => value === null || !drops(key));
    return { ...patch, metadata: { ...metadata, ...(kept.length > 0 && { annotations: Object.fromEntries(kept) }) } };
  }

  private apply({ metadata }: any): Answer {
    if (!this.shoot) return metadata.uid ? 409 : this.create({ metadata, spec: {} }, 'shootkeeper');
    if (!this.matches(metadata)) return 409;
    const { finalizerSetBy } = this.truth!;
    if (!metadata.finalizers?.includes(OUR_FINALIZER)) {
      finalizerSetBy.delete('apply');
      return finalizerSetBy.size > 0 ? 200 : this.setFinalizer(OUR_FINALIZER, false);
    }
    finalizerSetBy.add('apply');
    const finalizers = [...new Set([...(this.shoot.metadata.finalizers ?? []), OUR_FINALIZER])];
    return this.patch({ metadata: { finalizers, ...(metadata.labels && { labels: metadata.labels }) } });
  }

  private admit(before: Shoot, after: Shoot, specChanged: boolean): Answer {
    const { deletionTimestamp, finalizers = [], annotations } = before.metadata;
    const addsFinalizer = after.metadata.finalizers?.some((name) => !finalizers.includes(name));
    if (after.spec.purpose === 'nonsense' || (deletionTimestamp && (specChanged || addsFinalizer))) return 422;
    if (after.metadata.annotations?.[FORCE] !== annotations?.[FORCE]) {
      // Gardener asks for a listed code and nothing else: neither its age, nor which operation raised it.
      const listed = before.status?.lastErrors?.some(({ codes }) => codes?.some((code) => FORCE_CODES.includes(code)));
      if (annotations?.[FORCE] || !deletionTimestamp || !listed) return 422;
    }
    const hibernates = isAsleep(after) && !isAsleep(before);
    return hibernates && this.refuses === 'hibernation' ? 403 : 200;
  }

  private matches({ uid, resourceVersion }: { uid?: string; resourceVersion?: string }): boolean {
    const { metadata } = this.shoot!;
    return (
      (uid ?? metadata.uid) === metadata.uid &&
      (resourceVersion ?? metadata.resourceVersion) === metadata.resourceVersion
    );
  }

  private store(next: Shoot): void {
    const shoot = { ...next, metadata: { ...next.metadata, resourceVersion: String(this.versions.length) } };
    const gone = shoot.metadata.deletionTimestamp && !shoot.metadata.finalizers?.length;
    if (gone) this.truths.get(shoot.metadata.uid)!.last = shoot;
    this.versions.push(gone ? null : shoot);
  }
}

export function hibernationOf(shoot: Shoot): { enabled?: boolean; schedules?: unknown[] } {
  return (shoot.spec.hibernation as object | undefined) ?? {};
}

export function isAsleep(shoot: Shoot): boolean {
  return hibernationOf(shoot).enabled === true;
}
