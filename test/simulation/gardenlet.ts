// A model of the gardenlet: how it starts and ends attempts, and what that does to `lastErrors`.
import type { LastError, Shoot } from '@app/lifecycle';
import { FORCE, type Garden, isAsleep, OPERATION, stamp } from './garden.js';

/** What a flow can run into. `final` errors go straight to `Failed`. */
const TASK_ERRORS = {
  credentials: { taskID: 'Deploying infrastructure', codes: ['ERR_INFRA_UNAUTHENTICATED'], final: true },
  dependencies: { taskID: 'Destroying infrastructure', codes: ['ERR_INFRA_DEPENDENCIES'], final: true },
  cleanup: { taskID: 'Cleaning Kubernetes resources', codes: ['ERR_CLEANUP_CLUSTER_RESOURCES'], final: false },
  quota: { taskID: 'Deploying infrastructure', codes: ['ERR_INFRA_QUOTA_EXCEEDED'], final: true },
  throttled: {
    taskID: 'Destroying infrastructure',
    codes: ['ERR_INFRA_UNAUTHORIZED', 'ERR_INFRA_QUOTA_EXCEEDED'],
    final: true,
  },
  'rate limit': { taskID: 'Deploying infrastructure', codes: ['ERR_INFRA_RATE_LIMITS_EXCEEDED'], final: true },
  'code only in the text': { taskID: 'Waiting for ERR_INFRA_UNAUTHORIZED', codes: undefined, final: false },
};
type TaskError = (typeof TASK_ERRORS)[keyof typeof TASK_ERRORS];
/**
 * `bastions` and `dns` fail before the flow starts, so the old errors stay. `times out` only hangs, and repeats the
 * extension's last error. `stumbles` has an error with no code before each listed one, and `alternates` two listed ones.
 */
const OTHER_AILMENTS = ['bastions', 'dns', 'times out', 'stumbles', 'alternates', 'hang', 'none'] as const;
export const AILMENTS = [...Object.keys(TASK_ERRORS), ...OTHER_AILMENTS] as Ailment[];
export type Ailment = keyof typeof TASK_ERRORS | (typeof OTHER_AILMENTS)[number];
export type Flow = 'reconcile' | 'delete' | 'force';

const ATTEMPT_MS = 5000;
/** `Error` lasts under a second at first. The steps are larger than Gardener's, to keep a history short. */
const backoffMs = (failures: number) => Math.min(500 * 40 ** (failures - 1), 900_000);
const RATE_LIMIT_RETRY_MS = 900_000;
/** Gardener's 12 hours, scaled so that a history sees both `Error` and `Failed`. */
const RETRY_DURATION_MS = 1_500_000;

export class Gardenlet {
  readonly ailments: Record<Flow, Ailment> = { reconcile: 'none', delete: 'none', force: 'none' };
  private attempt?: { uid: string; flow: Flow; type: string; generation: number; asleep: boolean };
  private steppedAt = 0;
  /** Of the attempts on this generation. */
  private failures = 0;
  /** The extension keeps its last error until it has a new one, or succeeds. */
  private extensionError?: TaskError & { text: string };

  constructor(
    private readonly garden: Garden,
    private readonly skewMs: number,
    /** How long a failing attempt shows nothing. */
    private readonly timeoutMs = ATTEMPT_MS,
  ) {}

  /** When it next does something by itself. */
  get nextAt(): number {
    const { shoot } = this.garden;
    if (!shoot || this.garden.defect === 'has a silent gardenlet') return Infinity;
    if (this.running) {
      const ailment = this.ailments[this.running.flow];
      return ailment === 'hang' ? Infinity : this.steppedAt + (ailment === 'none' ? ATTEMPT_MS : this.timeoutMs);
    }
    const { deletionTimestamp, finalizers, generation } = shoot.metadata;
    if (deletionTimestamp && !finalizers?.includes('gardener')) return Infinity;
    if (shoot.status?.observedGeneration !== generation) return this.steppedAt + ATTEMPT_MS;
    if (this.isRateLimited) return this.steppedAt + RATE_LIMIT_RETRY_MS;
    return shoot.status.lastOperation?.state === 'Error' ? this.steppedAt + backoffMs(this.failures) : Infinity;
  }

  step(): void {
    if (this.nextAt === Infinity) return;
    this.steppedAt = this.garden.clock.now;
    if (this.running) this.finish();
    else if (this.isRateLimited) this.garden.patch({ metadata: { annotations: { [OPERATION]: 'retry' } } });
    else {
      if (!this.garden.shoot!.spec.seedName && !this.garden.shoot!.metadata.deletionTimestamp) this.garden.schedule();
      this.start(this.garden.shoot!);
    }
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

  /** The controller manager retries such a failure by itself. */
  private get isRateLimited(): boolean {
    const { metadata, status } = this.garden.shoot!;
    const hasFailed = status?.lastOperation?.state === 'Failed' && status.observedGeneration === metadata.generation;
    return hasFailed && status.lastErrors!.some(({ codes }) => codes?.includes('ERR_INFRA_RATE_LIMITS_EXCEEDED'));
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
    if (status.observedGeneration !== generation) this.failures = 0;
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
      this.extensionError = undefined;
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
      const repeated = ailment === 'times out' && flow !== 'reconcile' ? this.extensionError : undefined;
      const own = `Error ${flow === 'reconcile' ? 'reconciling' : 'deleting'} Infrastructure: no`;
      this.extensionError = repeated ?? { ...this.errorOf(ailment, generation), text: own };
      const { taskID, codes, final, text } = this.extensionError;
      const cause =
        flow === 'reconcile'
          ? `error during reconciliation: ${text}`
          : `Failed to delete Infrastructure dev/web: ${text}`;
      const error = { taskID, codes, description: `task "${taskID}" failed: ${cause}`, lastUpdateTime: this.time };
      if (flow === 'delete' && text === own) {
        const { raisedByDeletion, firstRaised } = garden.truth!;
        raisedByDeletion.set(error, generation);
        if (!firstRaised.has(keyOf(error))) firstRaised.set(keyOf(error), garden.clock.now);
      }
      this.fail(type, `Flow encountered task errors: [${error.description}]`, [error], final);
    }
  }

  private errorOf(
    ailment: keyof typeof TASK_ERRORS | 'times out' | 'stumbles' | 'alternates',
    generation: number,
  ): TaskError {
    if (ailment === 'alternates') return TASK_ERRORS[generation % 2 ? 'credentials' : 'dependencies'];
    if (ailment === 'stumbles' && this.failures > 0) return TASK_ERRORS.dependencies;
    return TASK_ERRORS[ailment === 'stumbles' || ailment === 'times out' ? 'code only in the text' : ailment];
  }

  private fail(type: string, description: string, lastErrors: LastError[], final: boolean): void {
    const { retryCycleStartTime } = this.garden.shoot!.status!;
    // A later attempt reports less progress at the same task.
    const progress = this.garden.shoot!.status!.lastErrors?.length ? 53 : 60;
    this.failures += 1;
    const givesUp = final || Date.parse(this.time) > Date.parse(retryCycleStartTime!) + RETRY_DURATION_MS;
    this.garden.setStatus({
      lastOperation: { type, state: givesUp ? 'Failed' : 'Error', progress, description },
      lastErrors,
      retryCycleStartTime: givesUp ? undefined : retryCycleStartTime,
    });
  }
}

export function keyOf({ taskID, codes }: LastError): string {
  return `${taskID}: ${codes?.[0]}`;
}
