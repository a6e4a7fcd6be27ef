import type { Kubeconfig, KubeconfigRequest, Principal } from '@app/contract';
import { Garden, GardenError } from '@app/gardener';
import { factsOf, isClosed } from '@app/lifecycle';
import { ClusterRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Problem } from '../http/index.js';
import { ClusterAccess } from './cluster-access.js';

@Injectable()
export class KubeconfigService {
  constructor(
    private readonly access: ClusterAccess,
    private readonly clusters: ClusterRepository,
    private readonly garden: Garden,
  ) {}

  /** The request is recorded before the kubeconfig is handed over. The kubeconfig itself is never stored. */
  async issue(caller: Principal, id: string, request: KubeconfigRequest): Promise<Kubeconfig> {
    const cluster = await this.access.get(caller, id);
    const { shoot, name, state } = cluster;
    const noServer = new Problem(
      409,
      'invalid_state',
      `Cluster ${name} is ${state}, and has no API server to connect to.`,
    );
    if (!shoot || isClosed(cluster) || factsOf(shoot).apiServerUrl === null) throw noServer;
    const issued = await this.garden.requestKubeconfig(cluster, request).catch((error: unknown) => {
      throw error instanceof GardenError && error.kind === 'not_found' ? noServer : error;
    });
    // Gardener issues it by name, and the name may have passed to someone else's Shoot since we last looked.
    const current = await this.garden.getShoot(cluster);
    if (current?.metadata.uid !== shoot.metadata.uid) throw noServer;
    const expiresAt = issued.expiresAt.toISOString();
    await this.clusters.note(id, {
      reason: 'kubeconfig_issued',
      message: `A kubeconfig with ${request.access} access was issued, valid until ${expiresAt}.`,
      actor: caller.name,
      evidence: { access: request.access, expiresAt },
    });
    return { kubeconfig: issued.kubeconfig, expiresAt };
  }
}
