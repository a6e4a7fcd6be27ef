// Shows the rules a recording, event by event. A recording cannot react, so a write counts as carried out only if the
// recording shows its effect soon after. Any other write is noted, and fails as in an outage.
import {
  adopt,
  type Change,
  type Cluster,
  decide,
  escalate,
  type Exchange,
  type GardenRequest,
  isClosed,
  mergePatch,
  mergePatchBetween,
  type NewTransition,
  observedAfter,
  type ObservedShoot,
  type Operation,
  type Outcome,
  type Policy,
  release,
  requestCreation,
  requestDeletion,
  requestPower,
  requestRestore,
  requestUpdate,
  sameJson,
  type Shoot,
} from '@app/lifecycle';
import { CONFIRM, FORCE, OUR_FINALIZER } from './garden.js';
import type { WatchEvent } from './traces.js';

const ID = 'shootkeeper.dev/cluster-id';
const SOON_MS = 15_000;

/** What a caller asked for just before the change of spec, or the force, that the recording shows at this second. */
export type Requests = Record<number, 'delete' | 'restore' | 'hibernate' | 'wake' | 'update' | 'force' | 'purge'>;

export class Replay {
  cluster?: Cluster;
  readonly transitions: NewTransition[] = [];
  readonly operations = new Map<string, Operation>();
  /** The steps of the writes that the rules asked for, without immediate repeats of one that failed. */
  readonly writes: string[] = [];
  private index = 0;
  private now: number;
  private ids = 0;
  private unanswered?: string;

  constructor(
    private readonly events: WatchEvent[],
    private readonly policy: Policy,
    private readonly requests: Requests = {},
  ) {
    this.now = events[0]!.at;
    this.show();
    while (this.index < events.length - 1) {
      const next = events[this.index + 1]!.at;
      const dueAt = Date.parse(this.cluster?.dueAt ?? '');
      const isDueFirst = dueAt < next;
      this.now = Math.max(this.now, isDueFirst ? dueAt : next);
      if (isDueFirst) this.pass();
      else {
        this.index++;
        this.show();
      }
    }
  }

  get attention(): string[] {
    return this.transitions.flatMap(({ reason, evidence }) =>
      reason === 'attention_raised' ? String(evidence.attention) : reason === 'attention_cleared' ? 'cleared' : [],
    );
  }

  private get moment() {
    return { now: new Date(this.now).toISOString(), newId: () => `id-${++this.ids}` };
  }

  private get observed(): ObservedShoot {
    const { type, object } = this.events[this.index]!;
    return type === 'DELETED' ? { kind: 'absent', last: object } : { kind: 'present', shoot: object, fresh: false };
  }

  private show(): void {
    const { object, at } = this.events[this.index]!;
    const id = object.metadata.labels?.[ID];
    if (id && id !== this.cluster?.id) this.open(object, id);
    else if (this.cluster && !isClosed(this.cluster) && this.ask(this.events[this.index - 1]!.object, object, at)) {
      // The request came first, and this event is its effect.
      const shown = this.index--;
      this.pass();
      if (this.index >= shown) return;
      this.index = shown;
    }
    if (this.cluster) this.pass();
  }

  private open(shoot: Shoot, id: string): void {
    const { name, namespace, labels = {}, annotations = {} } = shoot.metadata;
    const settings = { tenant: 'default', plan: null, policy: 'default', externalId: null, deletionProtection: false };
    const theirs = (entries: Record<string, string>) =>
      Object.fromEntries(Object.entries(entries).filter(([key]) => !key.startsWith('shootkeeper.dev/')));
    const fields = { ...settings, name, namespace, spec: shoot.spec, expiresAt: null };
    const change =
      this.index === 0
        ? requestCreation(
            { ...fields, labels: theirs(labels), annotations: theirs(annotations) },
            'caller',
            this.moment,
          )
        : adopt(shoot, settings, this.policy, 'admin', this.moment);
    this.store({ ...change, cluster: { ...change.cluster, id } });
  }

  /** Plays the request that the step from `before` to `after` came from, if any did. */
  private ask(before: Shoot, after: Shoot, at: number): boolean {
    const { policy, moment } = this;
    const cluster = this.cluster!;
    const gained = (key: string) => !before.metadata.annotations?.[key] && after.metadata.annotations?.[key];
    const isEffect = !sameJson(before.spec, after.spec) || gained(FORCE) || gained(CONFIRM);
    const named = isEffect ? this.requests[Math.round((at - this.events[0]!.at) / 1000)] : undefined;
    const isOurDelete = gained(CONFIRM) && gained('shootkeeper.dev/grace-period-seconds') && !cluster.deletion;
    const request = named ?? (isOurDelete ? 'delete' : after.metadata.labels?.[ID] ? undefined : 'release');
    if (request === 'delete') this.store(requestDeletion(cluster, policy, { actor: 'caller' }, moment));
    if (request === 'restore') this.store(requestRestore(cluster, 'caller', moment));
    if (request === 'release') this.store(release(cluster, { actor: 'admin' }, moment));
    if (request === 'hibernate' || request === 'wake') this.store(requestPower(cluster, request, 'caller', moment));
    if (request === 'update')
      this.store(
        requestUpdate(cluster, { spec: mergePatchBetween(before.spec, after.spec) }, 'caller', moment, before),
      );
    if (request === 'force' || request === 'purge') {
      this.store(escalate(cluster, { policy, pauses: [] }, { action: request, reason: 'why', actor: 'admin' }, moment));
    }
    return request !== undefined;
  }

  private pass(): void {
    const labelled = this.events.find(({ object }) => object.metadata.labels?.[ID])!.object;
    const isHeld = this.events.some(({ object }) => object.metadata.finalizers?.includes(OUR_FINALIZER));
    let { observed } = this;
    let attempt: Exchange | undefined;
    for (;;) {
      const decision = decide(this.cluster!, observed, this.policy, {
        ...{ ...this.moment, attempt, pauses: [], unblocking: { running: false, changedAt: null } },
        installation: labelled.metadata.labels!['shootkeeper.dev/installation']!,
        finalizer: { strategy: isHeld ? 'merge-patch' : 'off', manager: 'shootkeeper', force: false },
      });
      this.store(decision);
      if (!decision.action) return;
      attempt = { action: decision.action, outcome: this.answer(decision.action) };
      observed = observedAfter(attempt, observed);
    }
  }

  private answer(request: GardenRequest): Outcome {
    if (request.verb !== 'read' && request.verb !== 'takeInventory') {
      if (this.unanswered !== request.step) this.writes.push(request.step);
      const before = this.events[this.index]!.object;
      const shown = this.events.findIndex(
        ({ at, object }, index) => index > this.index && at < this.now + SOON_MS && shows(request, before, object),
      );
      this.unanswered = shown < 0 ? request.step : undefined;
      if (shown < 0)
        return { kind: 'unavailable', message: 'Not recorded.', mayHaveLanded: false, retryAfterSeconds: 5 };
      this.index = shown;
      this.now = Math.max(this.now, this.events[shown]!.at);
    }
    const { observed } = this;
    return { kind: 'done', observed: observed.kind === 'present' ? { ...observed, fresh: true } : observed };
  }

  private store({ cluster, transitions, replacedOperations }: Change): void {
    this.cluster = cluster;
    this.transitions.push(...transitions);
    for (const operation of [...replacedOperations, cluster.operation])
      if (operation) this.operations.set(operation.id, operation);
  }
}

function shows(request: GardenRequest, before: Shoot, after: Shoot): boolean {
  if (request.verb !== 'patch') return request.verb === 'delete' && after.metadata.deletionTimestamp !== undefined;
  if (request.step === 'retry') {
    const isForce = after.metadata.annotations?.[FORCE] !== before.metadata.annotations?.[FORCE];
    return after.metadata.generation > before.metadata.generation && !isForce;
  }
  if (Object.keys(request.patch.spec ?? {}).length > 0) return !sameJson(before.spec, after.spec);
  const { resourceVersion: _judged, finalizers, ...metadata } = request.patch.metadata as any;
  const holds = (list?: string[]) => list?.includes(OUR_FINALIZER) ?? false;
  const patched = mergePatch(after.metadata as any, metadata);
  return sameJson(patched, after.metadata) && (!finalizers || holds(finalizers) === holds(after.metadata.finalizers));
}
