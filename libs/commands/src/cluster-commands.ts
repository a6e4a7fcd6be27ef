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
  type Cluster,
  escalate,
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
import { graceFor } from './admission/bounds.js';
import type { AdoptionRequest, Options } from './model/command.js';
import { Creator } from './actions/creation.js';
import { Executor } from './actions/executor.js';
import { Kubeconfigs } from './actions/kubeconfigs.js';
import { type Preview, Trials } from './actions/trials.js';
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
    private readonly trials: Trials,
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
    return this.trials.update(updated);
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
      requestRestore(cluster, caller.name, moment, { byAdmin: caller.role === 'admin' }),
    );
  }

  escalate(caller: Principal, id: string, request: Escalation, options?: Options): Promise<Cluster> {
    return this.executor.change({ caller, action: 'escalate', request, ...options }, id, (situation) =>
      escalate(situation.cluster, situation, { ...request, actor: caller.name }, situation.moment),
    );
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
}
