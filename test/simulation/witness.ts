// Judges what shootkeeper does by what callers were told and what really happened in the garden.
import type { Change, Cluster, GardenRequest, Pause, Policy, Shoot, State } from '@app/lifecycle';
import { FORCE, type Garden, isAsleep, OPERATION, OUR_FINALIZER } from './garden.js';
import { keyOf } from './gardenlet.js';
import { EXPRESSIONS } from './history.js';

export function must(holds: unknown, promise: string): asserts holds {
  if (!holds) throw new Error(`Broken: ${promise}`);
}

const RUNNING = 'provisioning ready updating hibernating hibernated waking failed';
const LEAVING = 'retiring deleting released';
const NEXT_STATES: Partial<Record<State, string>> = {
  retiring: `retained pending ${RUNNING} ${LEAVING}`,
  retained: `${RUNNING} ${LEAVING}`,
  deleting: `pending ${RUNNING} force_deleting deleted released`,
  force_deleting: 'deleted released',
  deleted: 'deleting',
  released: '',
};

/** A deletion as its callers have been promised it. */
interface Promised {
  graceSeconds: number | null;
  purgeAt: number;
  counted: boolean;
  held: boolean;
  adminAskedForForce: boolean;
  /** When each person last asked for force, by the database's clock. */
  approvals: Record<string, number>;
  /** The generations that retries after the grace period gave. */
  lateRetries: number[];
  /** Those of them that were sent as the last, since the latest brake or change of policy. */
  lastRetries: number;
  /** The same since the latest brake alone. The rules count anew only if a pass saw a policy that does not force. */
  lastRetriesAtMost: number;
  adminRetries: number;
  earlyRetries: number;
  /** When the last retry was decided on, if no brake has come since. */
  retriedAt: number;
  shortenedAt: number;
  /** Since when each error has been in every observation that was recorded. */
  shownSince: Map<string, number>;
}

/** A write, with the rules that held when a worker committed to it. */
export interface Sent {
  action: GardenRequest;
  at: number;
  policy: Policy;
  pauses: Pause[];
  fresh: boolean;
  deletion: Promised | null;
}

export class Witness {
  deletion: Promised | null = null;
  /** A hold that was on when a caller restored the cluster. */
  keptHold = false;
  released = false;
  forcesSpent = 0;
  forcedBy: 'policy' | 'admin' | null = null;
  leakReported = false;
  /** The reasons of transitions and of attention, and other turns that this history has taken. */
  readonly reached = new Set<string>();

  constructor(
    private readonly garden: Garden,
    private readonly adopted: boolean,
  ) {}

  deletionBegan(policy: Policy, requested = policy.grace.defaultSeconds, retained = false): void {
    const purgeAt = retained ? this.garden.clock.now + policy.retentionSeconds * 1000 : 0;
    this.deletion = {
      ...{
        graceSeconds: graceFor(policy, requested),
        purgeAt,
        counted: false,
        held: this.keptHold,
        adminAskedForForce: false,
        approvals: {},
        lateRetries: [],
        lastRetries: 0,
        lastRetriesAtMost: 0,
      },
      ...{ adminRetries: 0, earlyRetries: 0, retriedAt: 0, shortenedAt: 0, shownSince: new Map() },
    };
    this.keptHold = false;
  }

  deletionRepeated(policy: Policy, requested: number): void {
    const seconds = graceFor(policy, requested);
    if (seconds === null || seconds >= (this.deletion!.graceSeconds ?? Infinity)) return;
    Object.assign(this.deletion!, { graceSeconds: seconds, shortenedAt: this.garden.clock.now });
  }

  approved(person: string, policy: Policy, now: string): void {
    const deletion = this.deletion!;
    deletion.approvals = { ...deletion.approvals, [person]: Date.parse(now) };
    if (peopleBehind(deletion, Date.parse(now)) >= (policy.force.approvals ?? 1)) deletion.adminAskedForForce = true;
  }

  /** Checks a change as it is stored. */
  recorded(before: Cluster, { cluster, transitions, effects }: Change, policy: Policy): void {
    let state = before.state;
    for (const { from, to, reason, evidence, actor, at } of transitions) {
      must(from === state, 'each transition starts where the last one ended');
      const allowed = NEXT_STATES[from] ?? `pending ${RUNNING} ${LEAVING}`;
      must(from === to || allowed.split(' ').includes(to), `no cluster goes from ${from} to ${to}`);
      state = to;
      this.reached.add(reason === 'attention_raised' ? `attention ${evidence.attention}` : reason);
      if (reason === 'expired') must(!before.deletionProtection, 'a protected cluster does not expire');
      if (reason === 'expired') this.deletionBegan(policy, undefined, to === 'retiring');
      if (reason === 'late_create' || (reason === 'deleted_outside' && !this.deletion)) this.deletionBegan(policy);
      if (reason === 'late_create') this.anotherShootCame();
      if (reason === 'retry_sent' && evidence.kind === 'last') this.lastRetryWasSent();
      if (reason === 'force_committed' && actor !== 'shootkeeper') this.committedByPeople(policy, at);
      if (reason === 'force_request_lapsed') this.deletion!.adminAskedForForce = false;
    }
    must(state === cluster.state, 'every change of state has its transition');
    must(
      cluster.operation?.type !== 'deprovision' || cluster.operation.status !== 'failed',
      'a deprovision never fails',
    );
    for (const effect of effects) {
      if (effect.type === 'reportLeak') this.leakReported = true;
      if (effect.type === 'runCleaners' && effect.actor === 'shootkeeper')
        must(!this.deletion!.held, 'a hold stops Cleaners');
      if (!('budget' in effect)) continue;
      if (effect.budget === 'forces') this.forcesSpent += effect.type === 'spend' ? 1 : -1;
      else must(!this.deletion!.counted && (this.deletion!.counted = true), 'a deletion counts once');
    }
    if (cluster.shoot) this.observed(before, cluster, cluster.shoot);
  }

  private lastRetryWasSent(): void {
    must(++this.deletion!.lastRetries <= 2, 'last retries are bounded');
    if (++this.deletion!.lastRetriesAtMost === 2) this.reached.add('second last retry');
  }

  private committedByPeople({ force: { approvals = 1 } }: Policy, at: string): void {
    if (approvals === 1) return;
    must(peopleBehind(this.deletion!, Date.parse(at)) >= approvals, 'a force has its approvals, from different people');
    this.reached.add('forced by two people');
  }

  /** Its deletion was counted with the first Shoot's, but a force on it is a force of its own. */
  private anotherShootCame(): void {
    this.deletion!.counted = true;
    this.forcesSpent = 0;
    this.forcedBy = null;
    this.leakReported = false;
  }

  private observed(before: Cluster, cluster: Cluster, { metadata, status }: Shoot): void {
    const truth = this.garden.truths.get(metadata.uid)!;
    must(truth.maker !== 'stranger', "no cluster takes a stranger's Shoot as its own");
    if (before.shoot?.metadata.uid === metadata.uid) {
      must(
        +metadata.resourceVersion >= +before.shoot.metadata.resourceVersion,
        'an older observation is never recorded',
      );
    }
    if (cluster.state === 'deleted') must(truth.last, '`deleted` means that the Shoot is gone');
    if (cluster.state === 'force_deleting') must(metadata.annotations?.[FORCE], '`force_deleting` means annotated');
    if (cluster.state === 'ready' && before.state !== 'ready') {
      const done = status?.lastOperation?.state === 'Succeeded' && status.observedGeneration === metadata.generation;
      must(done && !status.hibernated, '`ready` means success for the current generation');
    }
    if (!this.deletion) return;
    const { shownSince } = this.deletion;
    // An error's clock runs on through the last retry.
    const hasGivenUp = status?.lastOperation?.state === 'Failed' && status.observedGeneration === metadata.generation;
    const kept = this.deletion.lateRetries.includes(metadata.generation) && !hasGivenUp ? [...shownSince.keys()] : [];
    const keys = [...kept, ...(status?.lastErrors?.map(keyOf) ?? [])];
    this.deletion.shownSince = new Map(keys.map((key) => [key, shownSince.get(key) ?? this.garden.clock.now]));
  }

  /** Checks a request as a worker commits to it. */
  committed(action: GardenRequest, policy: Policy, pauses: Pause[], fresh: boolean): Sent {
    const { deletion } = this;
    const at = this.garden.clock.now;
    const { step } = action;
    if (step !== 'read' && !(deletion?.adminAskedForForce && (step === 'force' || step === 'fence'))) {
      must(!pauses.some(({ scope }) => scope === 'all'), 'a full pause stops every write');
    }
    if (['retire', 'confirm', 'delete', 'retry', 'force', 'grace', 'removeFinalizer'].includes(step)) {
      must(!deletion?.held && !this.released, 'a hold or release stops every unsent step');
    }
    if (step === 'retire' || step === 'confirm' || step === 'delete') {
      must(deletion?.counted, 'a deletion is counted before its first write');
      must(!pauses.some(({ scope, budget }) => scope === 'deletions' && !budget), 'a pause stops deletions');
    }
    if (action.verb === 'delete') {
      must(at >= deletion!.purgeAt, 'a retained cluster is kept until purgeAt');
      must((action.gracePeriodSeconds ?? null) === deletion!.graceSeconds, 'the DELETE carries the grace period');
    }
    if (step === 'create') must(!deletion && !this.released, 'no create is sent for a cluster on its way out');
    const sent = { action, at, policy, pauses, fresh, deletion: deletion && { ...deletion } };
    if (step === 'retry' && deletion) deletion.retriedAt = at;
    return sent;
  }

  /** Checks a write that the garden has carried out, however late. `before` is the Shoot that it hit. */
  landed(sent: Sent, before: Shoot | null): void {
    const { action } = sent;
    if (action.verb === 'create') return;
    must(before, 'only a create makes a Shoot');
    const truth = this.garden.truths.get(before.metadata.uid)!;
    const after = truth.last ?? this.garden.shoot!;
    const bound: any =
      action.verb === 'patch' ? action.patch.metadata : action.verb === 'apply' ? action.manifest.metadata : action;
    must(truth.maker !== 'stranger', 'no write goes to a Shoot that is not ours');
    must(bound.uid && (bound.resourceVersion || action.verb === 'apply'), 'a write is bound to what was judged');
    for (const name of before.metadata.finalizers ?? []) {
      if (name === OUR_FINALIZER || after.metadata.finalizers?.includes(name)) continue;
      const gardenerIsDone = before.metadata.deletionTimestamp && !before.metadata.finalizers!.includes('gardener');
      must(action.step === 'removeFinalizer' && gardenerIsDone, "another's finalizer goes only at an admin's word");
    }
    const forces = after.metadata.annotations?.[FORCE] !== before.metadata.annotations?.[FORCE];
    if (forces || action.verb === 'delete') {
      must(this.deletion && !this.deletion.held && !this.released, 'a restore, hold or release that was accepted wins');
    }
    if (forces) this.forced(sent, before);
    if (isAsleep(after) && !isAsleep(before)) this.reached.add(`hibernated by ${action.step}`);
    if (bound.annotations?.[OPERATION] && truth.deletedAt !== undefined && after !== before)
      this.retried(sent, truth.deletedAt);
  }

  private retried({ at, policy, deletion: then }: Sent, deletedAt: number): void {
    const deletion = this.deletion!;
    const mayBeLast = at >= deletedAt + (then?.graceSeconds ?? Infinity) * 1000;
    if (mayBeLast) deletion.lateRetries.push(this.garden.shoot!.metadata.generation);
    if (!then || mayBeLast) return;
    deletion.earlyRetries += 1;
    must(
      deletion.earlyRetries <= policy.retry.limit + deletion.adminRetries || then.adminRetries > 0,
      'retries are bounded',
    );
  }

  private forced({ at, policy, pauses, fresh, deletion }: Sent, shoot: Shoot): void {
    const { deletedAt, raisedByDeletion, firstRaised } = this.garden.truths.get(shoot.metadata.uid)!;
    const mode = this.adopted ? policy.force.adopted : policy.force.mode;
    const causes = (shoot.status?.lastErrors ?? []).filter(
      (error) =>
        raisedByDeletion.get(error) === shoot.metadata.generation &&
        error.codes?.some((code) => (policy.force.codes as string[]).includes(code)),
    );
    must(deletion && deletedAt !== undefined, 'a graceful DELETE comes before force');
    must(causes.length > 0, 'force needs a listed error of this deletion');
    must(fresh, 'force is judged on a Shoot read just now');
    must(mode !== 'never', 'mode never refuses force');
    this.forcedBy = deletion.adminAskedForForce ? 'admin' : 'policy';
    if (deletion.adminAskedForForce) return;

    const graceEnd = deletedAt + (deletion.graceSeconds ?? Infinity) * 1000;
    const standsSince = (key: string) =>
      Math.max(firstRaised.get(key)!, deletion.shownSince.get(key)!, deletion.shortenedAt);
    const lasting = causes.filter(({ codes }) => !codes!.includes('ERR_INFRA_QUOTA_EXCEEDED'));
    must(lasting.length > 0, 'an error that may pass is no cause for automatic force');
    const settledAt = Math.min(...lasting.map(keyOf).map(standsSince)) + policy.force.settleSeconds * 1000;
    must(mode === 'auto', 'only mode auto forces by itself');
    must(
      pauses.every(({ budget }) => budget === 'deletions' && deletion.counted),
      'a pause stops force',
    );
    must(at >= graceEnd, 'force waits for the grace period');
    must(at >= settledAt, 'force waits for the error to settle');
    must(this.forcesSpent === 1, 'a force is counted once');
    if (shoot.status?.lastOperation?.state !== 'Failed') return void this.reached.add('forced while Gardener retries');
    // Shortening the grace period to what has passed already, with no settling time, leaves a last retry standing.
    const dueAt = policy.force.settleSeconds > 0 ? Math.max(graceEnd, settledAt) : graceEnd;
    must(deletion.retriedAt >= dueAt, 'one last retry comes between the waits or brakes and force');
    this.reached.add('forced after a last retry');
  }
}

function graceFor(policy: Policy, requested: number): number | null {
  return EXPRESSIONS[policy.grace.expression]!(requested < 0 ? 1 : requested);
}

function peopleBehind({ approvals }: Promised, now: number): number {
  return Object.values(approvals).filter((at) => now < at + 3_600_000).length;
}
