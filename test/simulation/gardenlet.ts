// A model of the gardenlet: how it starts and ends attempts, and what that does to `lastErrors`.
import type { LastError, Shoot } from '@app/lifecycle';
import { FORCE, type Garden, isAsleep, stamp } from './garden.js';

/** What a flow can run into. `final` errors go straight to `Failed`. */
const TASK_ERRORS = {
  credentials: { taskID: 'Deploying infrastructure', codes: ['ERR_INFRA_UNAUTHENTICATED'], final: true },
  dependencies: { taskID: 'Destroying infrastructure', codes: ['ERR_INFRA_DEPENDENCIES'], final: true },
  cleanup: { taskID: 'Cleaning Kubernetes resources', codes: ['ERR_CLEANUP_CLUSTER_RESOURCES'], final: false },
  quota: { taskID: 'Deploying infrastructure', codes: ['ERR_INFRA_QUOTA_EXCEEDED'], final: true },
  'code only in the text': { taskID: 'Waiting for ERR_INFRA_UNAUTHORIZED', codes: undefined, final: false },
};
/** `bastions` and `dns` fail before the flow starts, so the old errors stay. */
export const AILMENTS = [...Object.keys(TASK_ERRORS), 'bastions', 'dns', 'hang', 'none'] as Ailment[];
export type Ailment = keyof typeof TASK_ERRORS | 'bastions' | 'dns' | 'hang' | 'none';
export type Flow = 'reconcile' | 'delete' | 'force';

const ATTEMPT_MS = 5000;
const BACKOFF_MS = 900_000;
/** Gardener's 12 hours, scaled so that a history sees both `Error` and `Failed`. */
const RETRY_DURATION_MS = 1_500_000;

export class Gardenlet {
  readonly ailments: Record<Flow, Ailment> = { reconcile: 'none', delete: 'none', force: 'none' };
  private attempt?: { uid: string; flow: Flow; type: string; generation: number; asleep: boolean };
  private steppedAt = 0;

  constructor(
    private readonly garden: Garden,
    private readonly skewMs: number,
  ) {}

  /** When it next does something by itself. */
  get nextAt(): number {
    const { shoot } = this.garden;
    if (!shoot) return Infinity;
    if (this.running) return this.ailments[this.running.flow] === 'hang' ? Infinity : this.steppedAt + ATTEMPT_MS;
    const { deletionTimestamp, finalizers, generation } = shoot.metadata;
    if (deletionTimestamp && !finalizers?.includes('gardener')) return Infinity;
    if (shoot.status?.observedGeneration !== generation) return this.steppedAt + ATTEMPT_MS;
    return shoot.status.lastOperation?.state === 'Error' ? this.steppedAt + BACKOFF_MS : Infinity;
  }

  step(): void {
    if (this.nextAt === Infinity) return;
    this.steppedAt = this.garden.clock.now;
    if (this.running) this.finish();
    else this.start(this.garden.shoot!);
  }

  reconcileHourly(): void {
    const { shoot } = this.garden;
    if (shoot?.status?.lastOperation?.state === 'Succeeded' && !shoot.metadata.deletionTimestamp) this.start(shoot);
  }

  /** A task of the running attempt succeeds, which takes its old error off the list. */
  advance(): void {
    if (!this.running) return;
    const { lastOperation, lastErrors } = this.garden.shoot!.status!;
    const failing = TASK_ERRORS[this.ailments[this.running.flow] as keyof typeof TASK_ERRORS]?.taskID;
    this.garden.setStatus({
      lastOperation: { ...lastOperation!, progress: Math.min(lastOperation!.progress! + 30, 90) },
      lastErrors: lastErrors?.filter(({ taskID }) => taskID === failing),
    });
  }

  private get running() {
    return this.attempt?.uid === this.garden.shoot?.metadata.uid ? this.attempt : undefined;
  }

  private get time(): string {
    return stamp(this.garden.clock.now + this.skewMs);
  }

  private start({ metadata, status = {}, spec }: Shoot): void {
    const { uid, generation, deletionTimestamp, annotations, finalizers = [] } = metadata;
    const last = status.lastOperation;
    const created = last && (last.type !== 'Create' || last.state === 'Succeeded');
    const type = deletionTimestamp ? 'Delete' : created ? 'Reconcile' : 'Create';
    const flow = !deletionTimestamp ? 'reconcile' : annotations?.[FORCE] ? 'force' : 'delete';
    this.attempt = { uid, flow, type, generation, asleep: isAsleep({ metadata, spec }) };
    if (!finalizers.includes('gardener')) this.garden.setMetadata({ finalizers: [...finalizers, 'gardener'] });
    this.garden.setStatus({
      observedGeneration: generation,
      technicalID: 'shoot--dev--web',
      advertisedAddresses: [{ name: 'external', url: 'https://api.web.example' }],
      retryCycleStartTime: (status.observedGeneration === generation && status.retryCycleStartTime) || this.time,
      lastOperation: { type, state: 'Processing', progress: 0, description: `${type} has started.` },
      lastErrors: status.lastErrors?.filter(({ taskID }) => taskID !== 'initializeOperation'),
    });
  }

  private finish(): void {
    const { flow, type, generation, asleep } = this.running!;
    const ailment = this.ailments[flow];
    const { garden } = this;
    const carried = garden.shoot!.status!.lastErrors ?? [];
    this.attempt = undefined;
    if (ailment === 'none' || ailment === 'hang') {
      garden.setStatus({
        lastOperation: { type, state: 'Succeeded', progress: 100, description: `${type} has succeeded.` },
        lastErrors: undefined,
        retryCycleStartTime: undefined,
        ...(flow === 'reconcile' && { hibernated: asleep }),
      });
      if (flow !== 'reconcile') garden.setFinalizer('gardener', false);
    } else if (ailment === 'bastions') {
      this.fail(type, 'shoot has still Bastions', carried, false);
    } else if (ailment === 'dns') {
      const error = { taskID: 'initializeOperation', codes: ['ERR_CONFIGURATION_PROBLEM'], description: 'no DNS' };
      this.fail(type, error.description, [...carried, error], true);
    } else {
      const { taskID, codes, final } = TASK_ERRORS[ailment];
      const error = { taskID, codes, description: `task "${taskID}" failed`, lastUpdateTime: this.time };
      if (flow === 'delete') {
        const { raisedByDeletion, firstRaised } = garden.truth!;
        raisedByDeletion.set(error, generation);
        if (!firstRaised.has(keyOf(error))) firstRaised.set(keyOf(error), garden.clock.now);
      }
      this.fail(type, `Flow encountered task errors: [${error.description}]`, [error], final);
    }
  }

  private fail(type: string, description: string, lastErrors: LastError[], final: boolean): void {
    const { retryCycleStartTime } = this.garden.shoot!.status!;
    const givesUp = final || Date.parse(this.time) > Date.parse(retryCycleStartTime!) + RETRY_DURATION_MS;
    this.garden.setStatus({
      lastOperation: { type, state: givesUp ? 'Failed' : 'Error', progress: 60, description },
      lastErrors,
      retryCycleStartTime: givesUp ? undefined : retryCycleStartTime,
    });
  }
}

export function keyOf({ taskID, codes }: LastError): string {
  return `${taskID}: ${codes?.[0]}`;
}
