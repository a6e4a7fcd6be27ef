import { operationsOf } from '../operations.js';
import { SEED } from '../scheduling.js';
import { hibernationPossible, OPERATION, TASKS_ANNOTATION, timestamp, workersOf, type Shoot } from '../shoot.js';
import { describeFault } from './error-text.js';
import { faultOf, hangs, slowFlowMs, type Fault, type FaultContext } from './faults.js';
import { flowFor, TASKS, type Flow, type Task } from './flows.js';
import { checkedHibernationStatus, constraints, healthyConditions } from './health.js';
import { advancedRotations, isForGardenlet, startedRotations } from './rotation.js';
import { scriptOf } from './script.js';
import type { TrackedShoot } from './tracked-shoot.js';

export interface Pace {
  /** How long one task takes. A flow has four. */
  stepMs: number;
  /** How many status writes report progress between a flow's start and its end, from 0 to 3. */
  progressWrites: number;
  /** How many real seconds one second of a cleanup grace period takes. */
  cleanupScale: number;
  /** How long errors are retried before the state is `Failed`. */
  retryDurationMs: number;
  /** How long a Shoot that failed on a rate limit waits for Gardener's own retry. */
  rateLimitRetryMs: number;
}

export interface World extends Pace, FaultContext {
  /** The addresses that Shoots advertise. */
  addresses: { name: string; url: string }[];
  projectName(namespace: string): string;
  seedStuckPods(shoot: Shoot): Promise<void>;
}

const GARDENLET = { id: 'dev-garden', name: 'gardenlet-simulated', version: 'v1.150.0' };
const TIMED_OUT: Fault = { text: 'timed out', fatal: false };
const SLOW_REPORTS_PER_TASK = 5;
const INITIALIZATION = 'initializeOperation';
/** A retried deletion skips what is already gone, and so reports less progress at the same task. */
const RETRY_PROGRESS = 92;

/** One run of a flow from its top, with the status writes that the real gardenlet makes. */
export class FlowAttempt {
  private readonly flow: Flow;
  private readonly finished = new Set<string | undefined>();
  private readonly fullProgress: number;
  private unwritten: object = {};

  constructor(
    private readonly tracked: TrackedShoot,
    private readonly world: World,
  ) {
    this.flow = flowFor(tracked.shoot);
    const { type, state } = tracked.shoot.status?.lastOperation ?? {};
    this.fullProgress = type === 'Delete' && state !== 'Processing' ? RETRY_PROGRESS : 100;
  }

  async run(): Promise<void> {
    const { flow, tracked, world } = this;
    const { generation } = tracked.shoot.metadata;
    await this.start();
    if (flow.type === 'Delete' && scriptOf(tracked.shoot).has('incomplete-dns')) return this.failToInitialize();
    for (const [index, task] of flow.tasks.entries()) {
      const isHanging = (): boolean => hangs(scriptOf(tracked.shoot), flow, task);
      if (index > 0 && (index >= flow.tasks.length - world.progressWrites || isHanging())) await this.report(index);
      await this.spendTime(index, task);
      // A real task times out in the end, which lets a later DELETE or force have its turn.
      await tracked.waitFor(() => !isHanging() || tracked.shoot.metadata.generation !== generation);
      const fault = isHanging() ? TIMED_OUT : await faultOf(tracked.shoot, flow, task, world);
      if (fault) return this.fail(index, task, fault);
      this.finished.add(TASKS[task]);
    }
    await this.succeed();
  }

  private async start(): Promise<void> {
    const { shoot } = this.tracked;
    const { metadata, status = {} } = shoot;
    const startsDeletion = this.flow.type === 'Delete' && status.lastOperation?.type !== 'Delete';
    if (startsDeletion && scriptOf(shoot).has('pods-stuck')) await this.world.seedStuckPods(shoot);
    const isNewCycle = startsDeletion || status.observedGeneration !== metadata.generation;
    this.unwritten = {
      gardener: GARDENLET,
      hibernated: status.hibernated ?? false,
      observedGeneration: metadata.generation,
      retryCycleStartTime: (!isNewCycle && status.retryCycleStartTime) || timestamp(),
      seedName: SEED,
      technicalID: `shoot--${this.world.projectName(metadata.namespace)}--${metadata.name}`,
      uid: metadata.uid,
      advertisedAddresses: this.world.addresses,
      lastOperation: this.operation('Processing', 0, `${this.flow.title} has started.`),
      ...(status.lastErrors?.[0]?.taskID === INITIALIZATION && { lastErrors: null }),
      ...startedRotations(shoot),
    };
    if (operationsOf(shoot).some(isForGardenlet)) {
      await this.write({});
      return this.tracked.patchMetadata({ annotations: { [OPERATION]: null } });
    }
    // A flow that takes no time costs one write, which is what makes a large fleet affordable.
    if (this.world.stepMs > 0 || this.world.progressWrites > 0) await this.write({});
  }

  private async spendTime(index: number, task: Task): Promise<void> {
    const { flow, tracked, world } = this;
    const slowMs = (): number | undefined => slowFlowMs(scriptOf(tracked.shoot), flow, world.stepMs);
    if (slowMs() === undefined) return tracked.sleep(world.stepMs * (task === 'wakeForDeletion' ? 2 : 1));
    for (let part = 0; part < SLOW_REPORTS_PER_TASK; part++) {
      if (part > 0) await this.report(index + part / SLOW_REPORTS_PER_TASK);
      const partMs = (slowMs() ?? 0) / flow.tasks.length / SLOW_REPORTS_PER_TASK;
      if (await tracked.waitFor(() => slowMs() === undefined, partMs)) return;
    }
  }

  /** `position` counts tasks, and may lie inside one. An error stays listed until its own task has succeeded. */
  private async report(position: number): Promise<void> {
    const errors = this.tracked.shoot.status?.lastErrors ?? [];
    const left = errors.filter(({ taskID }) => !this.finished.has(taskID));
    const task = this.flow.tasks[Math.floor(position)];
    await this.write({
      lastOperation: this.operation('Processing', position, task ? TASKS[task] : this.flow.title),
      ...(left.length < errors.length && { lastErrors: left.length > 0 ? left : null }),
    });
  }

  /** This error comes before any task, and Gardener gives it no time. */
  private async failToInitialize(): Promise<void> {
    const description = 'Could not initialize a new operation for Shoot cluster: the DNS settings name no secret';
    await this.write({
      lastErrors: [{ taskID: INITIALIZATION, description, codes: ['ERR_CONFIGURATION_PROBLEM'] }],
      lastOperation: this.operation('Failed', 0, description),
      retryCycleStartTime: null,
    });
  }

  private async fail(index: number, task: Task, fault: Fault): Promise<void> {
    const { codes, fatal } = fault;
    const cycleStart = Date.parse(this.tracked.shoot.status?.retryCycleStartTime ?? '');
    const givesUp = fatal || Date.now() - cycleStart > this.world.retryDurationMs;
    const description = describeFault(this.tracked.shoot, task, fault);
    const summary = `Flow "${this.flow.title}" encountered task errors: [${description}]`;
    await this.write({
      lastErrors: [
        { taskID: TASKS[task], description, codes: codes?.length ? codes : undefined, lastUpdateTime: timestamp() },
      ],
      lastOperation: givesUp
        ? this.operation('Failed', index, summary)
        : this.operation('Error', index, `${summary} Operation will be retried.`),
      ...(givesUp && { retryCycleStartTime: null }),
    });
  }

  private async succeed(): Promise<void> {
    const { flow, tracked, world } = this;
    const { metadata, spec } = tracked.shoot;
    // A workerless Shoot has no infrastructure to deploy, so its tasks stay.
    const hasDoneTasks =
      flow.type !== 'Delete' && workersOf(spec).length > 0 && metadata.annotations?.[TASKS_ANNOTATION];
    if (hasDoneTasks && world.progressWrites > 0)
      await tracked.patchMetadata({ annotations: { [TASKS_ANNOTATION]: null } });
    const isRechecked = world.progressWrites > 0 && hibernationPossible(tracked.shoot)?.status !== 'False';
    await this.write({
      lastErrors: null,
      retryCycleStartTime: null,
      lastOperation: { ...this.operation('Succeeded', 0, `${flow.title} has succeeded.`), progress: 100 },
      ...(flow.type !== 'Delete' && {
        hibernated: flow.tasks.includes('hibernate'),
        ...advancedRotations(tracked.shoot),
        conditions: healthyConditions(tracked.shoot),
        constraints: constraints(isRechecked ? 'Progressing' : checkedHibernationStatus(tracked.shoot)),
      }),
    });
  }

  private async write(status: object): Promise<void> {
    await this.tracked.patchStatus({ ...this.unwritten, ...status });
    this.unwritten = {};
  }

  private operation(state: string, position: number, description: string): object {
    const progress = position && Math.floor((this.fullProgress * position) / this.flow.tasks.length);
    return { type: this.flow.type, state, progress, description, lastUpdateTime: timestamp() };
  }
}
