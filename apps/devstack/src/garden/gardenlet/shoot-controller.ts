import { derivedLabels } from '../own-marks.js';
import type { KubeClient } from '../kube/client.js';
import { ApiError, ignoring } from '../kube/status.js';
import { completeScheduledSpec, DEFAULT_DOMAIN, SEED } from '../scheduling.js';
import {
  BUMPS_FIELD,
  FINALIZER,
  FORCE,
  hasFinalizer,
  hasFlag,
  hibernationPossible,
  REFERENCE_FINALIZER,
  SCRIPT_ANNOTATION,
  STATUS_LABEL,
  timestamp,
  type Shoot,
} from '../shoot.js';
import { FlowAttempt, type World } from './attempt.js';
import { nextChore } from './controller-manager.js';
import { checkedHibernationStatus, constraints } from './health.js';
import { followsSchedules, readSchedules } from './schedules.js';
import { scriptOf } from './script.js';
import type { TrackedShoot } from './tracked-shoot.js';

/** Drives one Shoot from its current state, so it goes on wherever an earlier process stopped. */
export class ShootController {
  private reconcileRequested = false;
  private failures = 0;
  /** The `triggersOf` the last attempt in this process. */
  private attempted?: string;

  constructor(
    readonly tracked: TrackedShoot,
    private readonly world: World,
    /** Gardener's controller manager, whose writes pass through admission. */
    private readonly manager: KubeClient,
  ) {}

  async run(): Promise<void> {
    const { tracked } = this;
    while (!tracked.ended) {
      const seen = tracked.shoot;
      try {
        await this.step(seen);
      } catch (error) {
        // A conflict or a missing Shoot is settled by the next watch event, an outage by time.
        if (error instanceof ApiError && ![404, 409, 422].includes(error.status) && !tracked.ended) {
          process.emitWarning(`The gardenlet cannot write ${seen.metadata.name}: ${error.message}`);
        }
        await tracked.waitFor(() => tracked.shoot !== seen, 1_000).catch(() => undefined);
      }
    }
  }

  /** The periodic reconciliation, which runs with no new generation. */
  requestReconcile(): void {
    this.reconcileRequested = this.tracked.shoot.status?.lastOperation?.state === 'Succeeded';
    this.tracked.nudge();
  }

  private async step(shoot: Shoot): Promise<void> {
    const finalizers = wantedFinalizers(shoot);
    if (finalizers.join() !== (shoot.metadata.finalizers ?? []).join()) return this.setFinalizers(shoot, finalizers);
    if (!shoot.status && scriptOf(shoot).has('no-seed')) return this.reportNoSeed();
    const chore = nextChore(shoot, this.world.rateLimitRetryMs);
    if (chore && chore.dueAt <= Date.now()) return chore.run(this.tracked, this.manager);
    if (this.isConfinedChange(shoot))
      return this.tracked.patchStatus({ observedGeneration: shoot.metadata.generation });
    if (this.needsAttempt(shoot)) return this.attempt();
    return this.rest(shoot, chore?.dueAt);
  }

  private async setFinalizers(shoot: Shoot, finalizers: string[]): Promise<void> {
    const needsSeed = !shoot.spec.seedName && !shoot.metadata.deletionTimestamp;
    const { labels, spec } = needsSeed ? this.scheduled(shoot) : {};
    await this.tracked.patch({ metadata: { finalizers, labels }, spec });
    // The reply to the write that ends an object carries no new version.
    await this.tracked.waitFor(() => this.tracked.shoot !== shoot, 1_000);
  }

  private reportNoSeed(): Promise<void> {
    const description = 'Failed to schedule Shoot: no seed fits it';
    return this.tracked.patchStatus({
      lastOperation: { type: 'Create', state: 'Pending', progress: 0, description, lastUpdateTime: timestamp() },
    });
  }

  /** The scheduler's write and the first labels, which here share one write with the finalizer. */
  private scheduled({ metadata: { name, namespace }, spec: asked }: Shoot): { labels: object; spec: object } {
    const domain = asked.dns?.domain ?? `${name}.${this.world.projectName(namespace)}.${DEFAULT_DOMAIN}`;
    const spec = structuredClone({ seedName: SEED, dns: { ...asked.dns, domain }, extensions: asked.extensions });
    completeScheduledSpec(spec);
    return { labels: { ...derivedLabels(spec), [STATUS_LABEL]: 'healthy' }, spec };
  }

  /** Gardener would not raise the generation for it. A custom resource does, so it is marked as observed instead. */
  private isConfinedChange(shoot: Shoot): boolean {
    const isNew = shoot.status?.observedGeneration !== shoot.metadata.generation;
    return isNew && shoot.spec.maintenance?.confineSpecUpdateRollout === true && this.attempted === triggersOf(shoot);
  }

  private needsAttempt(shoot: Shoot): boolean {
    if (!hasFinalizer(shoot, FINALIZER)) return false;
    const script = scriptOf(shoot);
    const { lastOperation: last, observedGeneration } = shoot.status ?? {};
    if (last?.type === 'Migrate' || last?.type === 'Restore') return false;
    if (shoot.metadata.deletionTimestamp && script.has('manual')) return false;
    const hasGivenUpDeleting = last?.type === 'Delete' && last.state === 'Failed';
    if (hasGivenUpDeleting && script.has('ignores-retry') && !hasFlag(shoot, FORCE)) return false;
    if (observedGeneration !== shoot.metadata.generation) return true;
    return last?.state === 'Succeeded' ? this.reconcileRequested : last?.state !== 'Failed';
  }

  private async attempt(): Promise<void> {
    const { tracked, world } = this;
    this.reconcileRequested = false;
    this.attempted = undefined;
    const triggers = triggersOf(tracked.shoot);
    await new FlowAttempt(tracked, world).run();
    this.attempted = triggers;
    const { metadata, status } = tracked.shoot;
    this.failures = status?.lastOperation?.state === 'Error' ? this.failures + 1 : 0;
    if (this.failures === 0) return;
    const backoffMs = Math.min(Math.max(world.stepMs, 20) * 2 ** this.failures, Math.max(1_000, 10 * world.stepMs));
    await tracked.waitFor(() => {
      const { generation, annotations } = tracked.shoot.metadata;
      const scriptChanged = annotations?.[SCRIPT_ANNOTATION] !== metadata.annotations?.[SCRIPT_ANNOTATION];
      return generation !== status?.observedGeneration || scriptChanged;
    }, backoffMs);
  }

  /** Between attempts: the health check and the hibernation schedules. */
  private async rest(shoot: Shoot, choreDueAt: number = Infinity): Promise<void> {
    const { tracked, world } = this;
    const isDisturbed = (): boolean => tracked.shoot !== shoot || this.needsAttempt(shoot);
    const constraint = hibernationPossible(shoot)?.status;
    if (constraint && constraint !== checkedHibernationStatus(shoot) && !shoot.metadata.deletionTimestamp) {
      if (await tracked.waitFor(isDisturbed, constraint === 'Progressing' ? 2 * world.stepMs : 0)) return;
      return tracked.patchStatus({ constraints: constraints(checkedHibernationStatus(shoot)) });
    }
    const { hibernate, nextAt } = followsSchedules(shoot) ? readSchedules(shoot, Date.now()) : { nextAt: Infinity };
    if (hibernate === undefined)
      return void (await tracked.waitFor(isDisturbed, Math.min(nextAt, choreDueAt) - Date.now()));
    await tracked.patch({ spec: { hibernation: { enabled: hibernate } } }, this.manager).catch(ignoring(403));
    await tracked.patchStatus({ lastHibernationTriggerTime: timestamp() });
  }
}

/** What starts a flow even under `confineSpecUpdateRollout`. */
function triggersOf({ metadata, spec }: Shoot): string {
  return [spec[BUMPS_FIELD], spec.hibernation?.enabled === true, metadata.deletionTimestamp].join();
}

function wantedFinalizers(shoot: Shoot): string[] {
  const script = scriptOf(shoot);
  const finalizers = new Set(shoot.metadata.finalizers);
  const last = shoot.status?.lastOperation;
  if (!shoot.metadata.deletionTimestamp) {
    if (script.has('unscheduled') || script.has('no-seed')) return [...finalizers];
    finalizers.add(FINALIZER);
    if (script.has('foreign-finalizer')) finalizers.add(REFERENCE_FINALIZER);
  } else if (last?.type === 'Delete' && last.state === 'Succeeded') {
    finalizers.delete(FINALIZER);
  }
  if (!script.has('foreign-finalizer')) finalizers.delete(REFERENCE_FINALIZER);
  return [...finalizers];
}
