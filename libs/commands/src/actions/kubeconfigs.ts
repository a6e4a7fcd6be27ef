import type { Kubeconfig } from '@app/contract';
import { Garden, GardenError } from '@app/gardener';
import { Draft, kubeconfigObstacle } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { kubeconfigUnder } from '../admission/bounds.js';
import { References } from '../admission/references.js';
import { DomainError } from '../model/domain-error.js';
import type { Command } from '../model/command.js';
import { Executor } from './executor.js';

@Injectable()
export class Kubeconfigs {
  constructor(
    private readonly executor: Executor,
    private readonly references: References,
    private readonly garden: Garden,
  ) {}

  /** The request is recorded before the kubeconfig is handed over. The kubeconfig itself is never stored. */
  async issue(command: Command<'kubeconfig'>, id: string): Promise<Kubeconfig> {
    const { caller } = command;
    const { cluster } = await this.executor.read(command, id);
    const obstacle = kubeconfigObstacle(cluster);
    if (obstacle) throw DomainError.conflict(obstacle.code, obstacle.message);
    const request = kubeconfigUnder(await this.references.planOf(cluster), command.request);
    const noServer = DomainError.conflict(
      'invalid_state',
      `The Shoot of cluster ${cluster.name} is gone from the garden.`,
    );
    const issued = await this.garden.requestKubeconfig(cluster, request).catch((error: unknown) => {
      throw error instanceof GardenError && error.kind === 'not_found' ? noServer : error;
    });
    // Gardener issues it by name, and the name may have passed to someone else's Shoot since we last looked.
    const current = await this.garden.getShoot(cluster);
    if (current?.metadata.uid !== cluster.shoot?.metadata.uid) throw noServer;
    const expiresAt = issued.expiresAt.toISOString();
    await this.executor.change(command, id, (situation) => {
      const draft = new Draft(situation.cluster, situation.moment);
      draft.note({
        reason: 'kubeconfig_issued',
        message: `A kubeconfig with ${request.access} access was issued, valid until ${expiresAt}.`,
        actor: caller.name,
        evidence: { access: request.access, expiresAt },
      });
      return draft.change();
    });
    return { kubeconfig: issued.kubeconfig, expiresAt };
  }
}
