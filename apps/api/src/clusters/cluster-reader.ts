import { maySeeTenant, noSuchCluster } from '@app/commands';
import type { Principal } from '@app/contract';
import type { Cluster } from '@app/lifecycle';
import { ClusterRepository, type Situation } from '@app/store';
import { Injectable } from '@nestjs/common';

/** Reads one cluster within the caller's tenant. */
@Injectable()
export class ClusterReader {
  constructor(private readonly clusters: ClusterRepository) {}

  async situationOf(caller: Principal, id: string): Promise<Situation> {
    const situation = await this.clusters.situationOf(id);
    if (!situation || !maySeeTenant(caller, situation.cluster.tenant)) throw noSuchCluster(id);
    return situation;
  }

  async get(caller: Principal, id: string): Promise<Cluster> {
    return (await this.situationOf(caller, id)).cluster;
  }
}
