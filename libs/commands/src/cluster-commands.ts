import type {
  CleanerRunInput,
  ClusterPatch,
  CreateCluster,
  DeleteClusterQuery,
  Escalation,
  Kubeconfig,
  KubeconfigRequest,
  OperationRequest,
  OptionalReason,
  Principal,
} from '@app/contract';
import {
  type Change,
  type Cluster,
  escalate,
  expiryAfterRestore,
  release,
  requestDeletion,
  requestOperation,
  requestPower,
  requestRestore,
  requestRetry,
  type Shoot,
} from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Adopter } from './actions/adoption.js';
import { CleanerRuns } from './actions/cleaner-runs.js';
import { Mover } from './actions/move.js';
import { References } from './admission/references.js';
import { graceFor } from './admission/bounds.js';
import type { AdoptionRequest, Command, Options } from './model/command.js';
import { Creator } from './actions/creation.js';
import { Executor } from './actions/executor.js';
import { Kubeconfigs } from './actions/kubeconfigs.js';
import { type Preview, recordedChanges, DryRuns } from './actions/dry-runs.js';
import { Updater } from './actions/update.js';

/**
 * Every request on a cluster goes through here, whichever way it came in, so no way in can miss a check. Nothing in
 * this library knows of HTTP. A refusal is a `DomainError`, and means that nothing was stored.
 */
@Injectable()
export class ClusterCommands {
  constructor(
    private readonly executor: Executor,
    private readonly creator: Creator,
    private readonly updater: Updater,
    private readonly mover: Mover,
    private readonly references: References,
    private readonly dryRuns: DryRuns,
    private readonly adopter: Adopter,
    private readonly kubeconfigs: Kubeconfigs,
    private readonly cleanerRuns: CleanerRuns,
  ) {}

  create(caller: Principal, request: CreateCluster, options?: Options): Promise<Cluster> {
    return this.creator.create({ caller, action: 'create', request, ...options });
  }

  /** `shoot` is what the garden has under the request's name. A repeat gives the same cluster. */
  adopt(caller: Principal, shoot: Shoot, request: AdoptionRequest, options?: Options): Promise<Cluster> {
    return this.adopter.adopt({ caller, action: 'adopt', request, ...options }, shoot);
  }

  async update(caller: Principal, id: string, request: ClusterPatch, options?: Options): Promise<Cluster> {
    return (await this.updater.update({ caller, action: 'update', request, ...options }, id)).after;
  }

  /** A dry run of `update` that the garden judges too, with the changes that it would make to the Shoot. */
  async preview(caller: Principal, id: string, request: ClusterPatch, options?: Options): Promise<Preview> {
    const updated = await this.updater.update({ caller, action: 'update', request, ...options, dryRun: true }, id);
    return this.dryRuns.update(updated);
  }

  /** Gives a cluster to another tenant or plan. A dry run asks the garden too. */
  move(caller: Principal, id: string, request: Command<'move'>['request'], options?: Options): Promise<Preview> {
    return this.moved({ caller, action: 'move', request, ...options }, id);
  }

  /** Brings a cluster to its plan's current revision, and keeps its own choices. A repeat changes nothing. */
  toPlanRevision(caller: Principal, id: string, options?: Options): Promise<Preview> {
    return this.moved({ caller, action: 'revise', request: null, ...options }, id);
  }

  runOperation(caller: Principal, id: string, request: OperationRequest): Promise<Cluster> {
    return this.executor.change({ caller, action: 'operations', request }, id, ({ cluster, moment }) =>
      requestOperation(cluster, request.type, caller.name, moment),
    );
  }

  delete(caller: Principal, id: string, request: DeleteClusterQuery, options?: Options): Promise<Cluster> {
    return this.executor.change(
      { caller, action: 'delete', request, ...options },
      id,
      ({ cluster, policy, moment }) => {
        const gracePeriodSeconds = graceFor(caller, policy, request.gracePeriodSeconds);
        return requestDeletion(cluster, policy, { ...request, gracePeriodSeconds, actor: caller.name }, moment);
      },
    );
  }

  power(caller: Principal, id: string, action: 'hibernate' | 'wake'): Promise<Cluster> {
    return this.executor.change({ caller, action, request: null }, id, ({ cluster, moment }) =>
      requestPower(cluster, action, caller.name, moment),
    );
  }

  retry(caller: Principal, id: string): Promise<Cluster> {
    return this.executor.change({ caller, action: 'retry', request: null }, id, ({ cluster, moment }) =>
      requestRetry(cluster, caller.name, moment),
    );
  }

  restore(caller: Principal, id: string): Promise<Cluster> {
    return this.executor.change({ caller, action: 'restore', request: null }, id, ({ cluster, moment }) =>
      this.withinLifetime(cluster, requestRestore(cluster, caller.name, moment, { byAdmin: caller.role === 'admin' })),
    );
  }

  /** With `needsEffect`, an escalation that would do nothing is refused. */
  escalate(
    caller: Principal,
    id: string,
    request: Escalation,
    { needsEffect, ...options }: Options & { needsEffect?: boolean } = {},
  ): Promise<Cluster> {
    return this.executor.change({ caller, action: 'escalate', request, ...options }, id, (situation) => {
      const { cluster, moment } = situation;
      const asked = { ...request, actor: caller.name, identity: caller.person, needsEffect };
      return this.withinLifetime(cluster, escalate(cluster, situation, asked, moment));
    });
  }

  release(caller: Principal, id: string, request: OptionalReason): Promise<Cluster> {
    return this.executor.change({ caller, action: 'release', request }, id, ({ cluster, moment }) =>
      release(cluster, { ...request, actor: caller.name }, moment),
    );
  }

  kubeconfig(caller: Principal, id: string, request: KubeconfigRequest): Promise<Kubeconfig> {
    return this.kubeconfigs.issue({ caller, action: 'kubeconfig', request }, id);
  }

  /** Stores a run for a worker to carry out, and returns its id. */
  runCleaner(caller: Principal, id: string, request: CleanerRunInput): Promise<string> {
    return this.cleanerRuns.add({ caller, action: 'run_cleaner', request }, id);
  }

  private async moved(command: Command<'move' | 'revise'>, id: string): Promise<Preview> {
    const updated = await this.mover.move(command, id);
    return command.dryRun
      ? this.dryRuns.update(updated)
      : { cluster: updated.after, changes: recordedChanges(updated) };
  }

  /** A restore clears an expiry that has passed. Under a plan's lifetime, the cluster gets what is left of that. */
  private async withinLifetime(before: Cluster, change: Change): Promise<Change> {
    const { cluster } = change;
    if (cluster.expiresAt === before.expiresAt) return change;
    const plan = await this.references.planOf(cluster);
    return { ...change, cluster: { ...cluster, expiresAt: expiryAfterRestore(plan, before, cluster.updatedAt) } };
  }
}
