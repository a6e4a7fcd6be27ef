// One cluster's row, the workers that make passes over it, and the garden that they talk to.
import {
  type Budget,
  type Change,
  type Cluster,
  type decide,
  type Decision,
  type Exchange,
  type FinalizerSettings,
  type Moment,
  observedAfter,
  type ObservedShoot,
  type Outcome,
  type Pause,
  type Policy,
  type Shoot,
  type Unblocking,
  watchedFields,
} from '@app/lifecycle';
import { Garden, type Write } from './garden.js';
import { Gardenlet } from './gardenlet.js';
import { type Fault, type History, policyOf } from './history.js';
import { must, type Sent, Witness } from './witness.js';

export type Rules = typeof decide;

/** As in the worker, which then leaves the rest to a pass a second later. */
const MAX_DECISIONS = 20;
const MAX_STEPS = 3000;
/** More writes of one step than a backoff allows before it asks for a person. */
const MAX_SILENT_WRITES = 20;
const CLEANER_MS = 20_000;
const YEAR_MS = 365 * 86_400_000;

export class World {
  /** The true time, which the garden keeps. */
  readonly clock = { now: Date.parse('2030-01-01T00:00:00Z') };
  private databaseLagMs = 0;
  readonly garden = new Garden(this.clock);
  readonly gardenlet: Gardenlet;
  readonly witness: Witness;
  cluster!: Cluster;
  policy: Policy;
  pauses: Pause[] = [];
  readonly spentBudgets = new Set<Budget>();
  finalizer: FinalizerSettings;
  /** Writes of frozen workers, and those that timed out on their way. */
  readonly lateWrites: Sent[] = [];
  /** After each of the last three passes. Steps that back off apart from each other can fall due close together. */
  pausesBetweenPassesMs = [Infinity];
  private unblocking: Unblocking = { running: false, changedAt: null };
  private cleanersEndAt = Infinity;
  /** What the last pass ended on. Undefined if that was a Shoot, which new workers sum up differently. */
  private seen: Shoot | null | undefined = null;
  private pausesSeen = this.pauses;
  private judged?: Cluster;
  /** The row whose allowed actions were last tried. */
  checked?: Cluster;
  private fault?: Fault;
  private ids = 0;
  private transitions = 0;
  /** The writes of each step since the history last had a transition, while it has no attention. */
  private readonly silentWrites = new Map<string, number>();

  constructor(
    history: History,
    private readonly rules: Rules,
    readonly log?: (line: string) => void,
  ) {
    this.gardenlet = new Gardenlet(
      this.garden,
      history.gardenletSkewSeconds * 1000,
      (history.timeoutSeconds ?? 5) * 1000,
    );
    this.witness = new Witness(this.garden, history.start === 'adopted');
    this.policy = policyOf(history.policy);
    this.finalizer = { strategy: history.strategy, manager: 'shootkeeper/finalizer', force: false };
  }

  get moment(): Moment {
    return this.momentAt(this.clock.now);
  }

  get dueAt(): number {
    return this.cluster.dueAt === null ? Infinity : Date.parse(this.cluster.dueAt) + this.databaseLagMs;
  }

  get isAsLastJudged(): boolean {
    return this.cluster === this.judged && this.pauses === this.pausesSeen && this.dueAt > this.clock.now;
  }

  /** Stores a change, unless it needs a budget that is spent. That starts a pause instead. */
  record(change: Change): boolean {
    for (const effect of change.effects) {
      if (effect.type !== 'spend' || !this.spentBudgets.has(effect.budget)) continue;
      const { budget } = effect;
      must(!this.pauses.some((pause) => pause.budget === budget), "nothing is spent during a budget's pause");
      this.pauses = [
        ...this.pauses,
        { id: budget, scope: budget === 'forces' ? 'force' : 'deletions', reason: 'spent', budget },
      ];
      this.witness.reached.add(`budget of ${budget} spent`);
      return false;
    }
    for (const { from, to, reason, evidence } of this.log ? change.transitions : []) {
      this.log!(`    ${from} > ${to}: ${reason} ${evidence.attention ?? ''}`);
    }
    this.witness.recorded(this.cluster, change, this.policy);
    this.cluster = change.cluster;
    this.transitions += change.transitions.length;
    if (change.transitions.length > 0 || this.cluster.attention) this.silentWrites.clear();
    if (change.effects.some(({ type }) => type === 'runCleaners')) {
      this.unblocking = { ...this.unblocking, running: true };
      this.cleanersEndAt = this.clock.now + CLEANER_MS;
    }
    return true;
  }

  /** What the store does when a policy changes or a pause is lifted. It leaves an idle cluster alone. */
  reconsider({ brakeLifted }: { brakeLifted: boolean }): void {
    const { dueAt, deletion, attention, state } = this.cluster;
    if (state === 'deleted' || state === 'released' || !(dueAt || deletion || attention)) return;
    const { now } = this.moment;
    this.cluster = { ...this.cluster, dueAt: now, ...(brakeLifted && { brakedAt: now }) };
  }

  /** Workers restart with another strategy, and go over the clusters that they have a Shoot for. */
  restart(strategy: FinalizerSettings['strategy']): void {
    this.finalizer = { ...this.finalizer, strategy };
    this.seen &&= undefined;
  }

  /** Only the database's clock steps back. A job that is queued already runs all the same. */
  stepClock(seconds: number): void {
    if (seconds > 0) return void (this.clock.now += seconds * 1000);
    const isQueued = this.dueAt <= this.clock.now;
    this.databaseLagMs -= seconds * 1000;
    if (isQueued) this.cluster = { ...this.cluster, dueAt: this.moment.now };
  }

  /** Makes one pass, and says whether the fault struck. */
  pass(lag = 0, fault?: Fault): boolean {
    this.fault = fault;
    let observed = this.watched(lag);
    let attempt: Exchange | undefined;
    for (let turn = 0; ; turn++) {
      if (turn === MAX_DECISIONS) return this.postpone(observed, fault);
      const decision = this.decideAt(++this.clock.now, observed, attempt);
      if (!this.record(decision)) {
        [observed, attempt] = [this.watched(lag), undefined];
        continue;
      }
      const { action } = decision;
      if (!action) break;
      this.countWrite(action.step);
      const sent = this.witness.committed(
        action,
        this.policy,
        this.pauses,
        observed.kind === 'present' && observed.fresh,
      );
      const outcome = this.send(sent, observed);
      this.log?.(`    ${action.step}: ${outcome?.kind ?? 'the worker is gone'}`);
      if (!outcome) return true;
      attempt = { action, outcome };
      observed = observedAfter(attempt, observed);
    }
    this.pausesBetweenPassesMs = [...this.pausesBetweenPassesMs.slice(-2), this.dueAt - this.clock.now];
    must(this.dueAt > this.clock.now, 'a finished pass is not due again at once');
    this.pausesSeen = this.pauses;
    this.judged = this.cluster;
    this.seen = observed.kind === 'present' ? observed.shoot : null;
    return this.fault !== fault;
  }

  /** Lets time go by, with a pass only when one is due or the watch shows a change. */
  run(seconds: number, fault?: Fault): void {
    const end = this.clock.now + seconds * 1000;
    let idlePasses = 0;
    for (let steps = 0; ; steps++) {
      must(steps < MAX_STEPS, 'passes come to rest');
      const isDue = this.dueAt <= this.clock.now;
      if (isDue || this.watchShowsChange()) {
        const before = this.activity;
        if (this.pass(0, fault)) return;
        idlePasses = before === this.activity ? idlePasses + Number(isDue) : 0;
        continue;
      }
      // A refused step is tried for ever. Timers that fire later and later get through that quickly.
      // Under a defect, other timers must still fire in time to run their course.
      const limit = this.garden.defect === 'is sound' ? Infinity : 3_000_000;
      const patience = idlePasses > 3 ? Math.min(4 ** (idlePasses - 2) * 1000, limit) : 0;
      const next = Math.min(
        Math.max(this.dueAt, this.clock.now + patience),
        this.gardenlet.nextAt,
        this.cleanersEndAt,
        this.garden.undoesAt,
      );
      if (next > this.clock.now + 60_000) this.checkNothingIsOverslept();
      this.clock.now = Math.max(this.clock.now, Math.min(next, end));
      if (next > end) return;
      if (this.cleanersEndAt <= this.clock.now) this.endCleaners();
      if (this.garden.undoesAt <= this.clock.now) this.garden.undoOurWrites();
      if (this.gardenlet.nextAt > this.clock.now) continue;
      this.gardenlet.step();
      idlePasses = 0;
    }
  }

  land(sent: Sent): Outcome {
    const { garden } = this;
    const before = garden.shoot;
    const answer = garden.write(sent.action as Write);
    if (answer === 404 || answer === 409) return { kind: 'conflict', message: 'It has changed.' };
    if (answer === 500) return { kind: 'unavailable', status: 500, message: 'Internal error.', mayHaveLanded: true };
    if (answer !== 200) return { kind: answer === 403 ? 'forbidden' : 'invalid', message: 'No.', mayHaveLanded: false };
    this.witness.landed(sent, before);
    return {
      kind: 'done',
      observed: garden.shoot ? { kind: 'present', shoot: garden.shoot, fresh: true } : { kind: 'unknown' },
    };
  }

  /** What a defect keeps undoing is no activity. */
  private get activity(): number {
    return this.transitions + (this.garden.defect === 'is sound' ? this.garden.versions.length : 0);
  }

  private postpone(observed: ObservedShoot, fault?: Fault): boolean {
    must(this.garden.defect !== 'is sound', 'a pass ends');
    this.cluster = { ...this.cluster, dueAt: this.momentAt(this.clock.now + 1000).now };
    this.seen = observed.kind === 'present' ? observed.shoot : this.garden.shoot;
    return this.fault !== fault;
  }

  /** The ninth invariant. A garden that refuses with 403 or 500 gets half a minute, at one try in four seconds. */
  private countWrite(step: string): void {
    if (step === 'read') return;
    const count = (this.silentWrites.get(step) ?? 0) + 1;
    this.silentWrites.set(step, count);
    must(count <= MAX_SILENT_WRITES, `a request that changes nothing is not repeated in silence: ${step}`);
  }

  /** A pass just before the due time must find nothing to do, or the due time is too late. */
  private checkNothingIsOverslept(): void {
    // Starting a pause wakes nobody.
    if (this.cluster.state === 'deleted' || this.pauses !== this.pausesSeen) return;
    // No watch event leads to a released cluster whose label is gone, so it learns of a change at its due time.
    if (this.cluster.state === 'released' && this.dueAt < Infinity && this.garden.shoot !== this.seen) return;
    const observed = this.watched(0);
    const { action, transitions } = this.decideAt(Math.min(this.dueAt - 1, this.clock.now + YEAR_MS), observed);
    const missed =
      transitions[0]?.reason ?? (action?.step === 'read' && observed.kind !== 'present' ? null : action?.step);
    must(
      !missed || (missed === 'read' && this.garden.truth?.maker === 'stranger'),
      `a pass is due in time for ${missed}`,
    );
  }

  private watchShowsChange(): boolean {
    const { shoot } = this.garden;
    if (shoot === this.seen) return false;
    const labels = shoot?.metadata.labels;
    const labelledId = labels?.['shootkeeper.dev/cluster-id'] ?? labels?.['shootkeeper.dev/applied-for'];
    if (this.cluster.closedAt && labelledId !== this.cluster.id) {
      // Only a label leads to a cluster that has given its name up.
      const lostItsShoot = this.cluster.state !== 'deleted' && this.cluster.state !== 'released';
      if (!lostItsShoot) return false;
    }
    if (!shoot || !this.seen || shoot.metadata.generation !== this.seen.metadata.generation) return true;
    return JSON.stringify(watchedFields(shoot)) !== JSON.stringify(watchedFields(this.seen));
  }

  /** A watch far behind stands for one that has listed anew, and so missed the event of a Shoot's going. */
  private watched(lag: number): ObservedShoot {
    const { versions, truths } = this.garden;
    const version = Math.max(versions.length - 1 - lag, 0);
    const { shoot: recorded, state } = this.cluster;
    const last = recorded && state !== 'deleted' && state !== 'released' && truths.get(recorded.metadata.uid)!.last;
    if (last && +last.metadata.resourceVersion <= version && lag < 2) return { kind: 'absent', last };
    const shoot = versions[version];
    return shoot ? { kind: 'present', shoot, fresh: false } : { kind: 'unknown' };
  }

  /** Null if the worker never gets to hear the answer. */
  private send(sent: Sent, observed: ObservedShoot): Outcome | null {
    const { fault } = this;
    const { step, verb } = sent.action;
    if (!fault || (fault.on !== 'any' && !fault.on.includes(step))) return this.deliver(sent, observed);
    this.fault = undefined;
    const { kind } = fault;
    const writes = verb !== 'read' && verb !== 'takeInventory';
    this.witness.reached.add(`${step}: ${kind}`);
    if (kind === 429) return { kind: 'unavailable', message: 'Slow down.', mayHaveLanded: false, retryAfterSeconds: 7 };
    if (kind === 403) return { kind: 'forbidden', message: 'Not ready yet.', mayHaveLanded: false };
    if (kind === 'gardenlet gets in first') {
      this.gardenlet.step();
      return this.deliver(sent, observed);
    }
    if (kind === 'crash after sending' || kind === 'reply lost') this.deliver(sent, observed);
    if (writes && (kind === 'worker freezes' || kind === 'write delayed')) this.lateWrites.push(sent);
    const timesOut = kind === 'write lost' || kind === 'write delayed' || kind === 'reply lost';
    return timesOut ? { kind: 'unavailable', message: 'Timed out.', mayHaveLanded: writes } : null;
  }

  private deliver(sent: Sent, observed: ObservedShoot): Outcome {
    const { shoot } = this.garden;
    if (sent.action.verb === 'takeInventory')
      return { kind: 'done', observed: { ...observed, fresh: false } as ObservedShoot };
    if (sent.action.verb !== 'read') return this.land(sent);
    return { kind: 'done', observed: shoot ? { kind: 'present', shoot, fresh: true } : { kind: 'absent' } };
  }

  private endCleaners(): void {
    const { now } = this.moment;
    this.unblocking = { running: false, changedAt: this.gardenlet.ailments.delete === 'cleanup' ? now : null };
    this.cleanersEndAt = Infinity;
    this.cluster = { ...this.cluster, dueAt: now };
  }

  private decideAt(time: number, observed: ObservedShoot, attempt?: Exchange): Decision {
    const { pauses, finalizer, unblocking } = this;
    const { now, newId } = this.momentAt(time);
    return this.rules(this.cluster, observed, this.policy, {
      now,
      newId,
      installation: 'here',
      pauses,
      finalizer,
      unblocking,
      attempt,
    });
  }

  private momentAt(time: number): Moment {
    return { now: new Date(time - this.databaseLagMs).toISOString(), newId: () => `id-${++this.ids}` };
  }
}
