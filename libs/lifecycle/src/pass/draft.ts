import {
  type Cluster,
  isUnfinished,
  type NewTransition,
  type Operation,
  type OperationError,
  type OperationType,
  SHOOTKEEPER,
  type State,
  type Work,
} from '../model/cluster.js';
import { type Deletion, type Phase, stateOfPhase } from '../model/deletion.js';
import type { JsonObject } from '../model/json.js';
import type { Budget } from '../model/policy.js';
import type { Time } from '../model/time.js';

/** What the store must do in the same transaction as a change. */
export type Effect =
  | { type: 'spend'; budget: Budget }
  | { type: 'refund'; budget: Budget }
  | { type: 'reportLeak'; cause: 'forced' | 'released' }
  | { type: 'runCleaners'; cleaners: string[]; actor: string };

/** A cluster's next value, and everything that is stored with it or not at all. */
export interface Change {
  cluster: Cluster;
  transitions: NewTransition[];
  /** Operations that this change ended and replaced. The latest is `cluster.operation`. */
  replacedOperations: Operation[];
  effects: Effect[];
}

/** The time and the ids come from outside, so the same input always gives the same change. */
export interface Moment {
  now: Time;
  newId: () => string;
}

export interface Entry {
  reason: string;
  message: string;
  actor?: string;
  evidence?: JsonObject;
}

/**
 * A working copy of a cluster. `move` is the only way to change its state, so no change of state lacks a transition.
 * The copy is one level deep: assign to fields of `deletion`, `operation` and `work`, and replace what is deeper.
 */
export class Draft {
  readonly cluster: Cluster;
  readonly now: Time;
  private readonly newId: () => string;
  private readonly transitions: NewTransition[] = [];
  private readonly replacedOperations: Operation[] = [];
  private readonly effects: Effect[] = [];

  constructor(cluster: Cluster, moment: Moment) {
    const { operation, deletion, work } = cluster;
    this.cluster = {
      ...cluster,
      operation: operation && { ...operation },
      deletion: deletion && { ...deletion },
      work: { ...work },
    };
    this.now = moment.now;
    this.newId = moment.newId;
  }

  get work(): Work {
    return this.cluster.work;
  }

  /** The operation under way, if there is one. */
  get operation(): Operation | null {
    return isUnfinished(this.cluster.operation) ? this.cluster.operation : null;
  }

  /** Records the cluster's first transition. */
  open(entry: Entry): void {
    this.append(null, entry);
  }

  move(to: State, entry: Entry): void {
    const from = this.cluster.state;
    this.cluster.state = to;
    this.append(from, entry);
  }

  /** A deletion's phase is what gives its cluster's state. */
  enter(phase: Phase, entry: Entry): void {
    this.setDeletion({ phase });
    this.move(stateOfPhase(phase), entry);
  }

  setDeletion(fields: Partial<Deletion>): void {
    if (this.cluster.deletion) Object.assign(this.cluster.deletion, fields);
  }

  setWork(fields: Partial<Work>): void {
    Object.assign(this.work, fields);
  }

  /** Records a step that leaves the state as it is. */
  note(entry: Entry): void {
    this.append(this.cluster.state, entry);
  }

  /** Ends the cluster's life here, which frees its name. */
  close(state: 'deleted' | 'released', entry: Entry): void {
    this.move(state, entry);
    this.finishOperation(state === 'deleted' ? 'succeeded' : 'superseded');
    this.cluster.closedAt ??= this.now;
    this.cluster.attention = null;
    this.cluster.hold = false;
    this.work.repeats = {};
    this.setDeletion({ nextStep: null });
  }

  /** Starts an operation, superseding the one under way. */
  startOperation(type: OperationType, requestedBy: string): void {
    this.finishOperation('superseded');
    this.setWork({ repeats: {}, generationBefore: this.cluster.shoot?.metadata.generation ?? 0 });
    if (this.cluster.operation) this.replacedOperations.push(this.cluster.operation);
    this.cluster.operation = {
      id: this.newId(),
      clusterId: this.cluster.id,
      type,
      status: 'pending',
      progress: 0,
      progressedAt: this.now,
      error: null,
      requestedBy,
      createdAt: this.now,
      finishedAt: null,
    };
  }

  finishOperation(status: 'succeeded' | 'failed' | 'superseded', error: OperationError | null = null): void {
    const { operation } = this;
    if (!operation) return;
    Object.assign(operation, { status, error, finishedAt: this.now });
    if (status === 'succeeded') operation.progress = 100;
  }

  /** Only a new high is progress: Gardener starts each attempt from 0 again. */
  reportProgress(progress: number): void {
    const { operation } = this;
    if (!operation) return;
    operation.status = 'running';
    if (progress > operation.progress) Object.assign(operation, { progress, progressedAt: this.now });
  }

  /** A new phase is measured from its own start. */
  restartProgress(): void {
    if (this.operation) Object.assign(this.operation, { status: 'running', progress: 0, progressedAt: this.now });
  }

  effect(effect: Effect): void {
    this.effects.push(effect);
  }

  hasEffect(type: Effect['type']): boolean {
    return this.effects.some((effect) => effect.type === type);
  }

  change(dueAt: Time | null = this.now): Change {
    const { cluster, transitions, replacedOperations, effects } = this;
    cluster.dueAt = dueAt;
    if (transitions.length > 0) cluster.updatedAt = this.now;
    return { cluster, transitions, replacedOperations, effects };
  }

  private append(from: State | null, { reason, message, actor = SHOOTKEEPER, evidence = {} }: Entry): void {
    const operationId = this.operation?.id ?? null;
    this.transitions.push({
      operationId,
      at: this.now,
      from,
      to: this.cluster.state,
      reason,
      message,
      actor,
      evidence,
    });
  }
}
