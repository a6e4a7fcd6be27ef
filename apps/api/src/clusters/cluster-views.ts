import { AllowedActions } from '@app/commands';
import type { Cluster as ClusterView, Principal } from '@app/contract';
import type { Cluster } from '@app/lifecycle';
import type { Listed } from '@app/store';
import { Injectable } from '@nestjs/common';
import { type JsonText, withJsonField } from '../http/index.js';
import { viewButSpec } from './views.js';

/** Shows clusters to one caller, with what that caller may do to each. */
@Injectable()
export class ClusterViews {
  constructor(private readonly actions: AllowedActions) {}

  async one(caller: Principal, result: Cluster | Promise<Cluster>): Promise<ClusterView> {
    const cluster = await result;
    return { ...viewButSpec(cluster, await this.actions.contextOf(caller, cluster)), spec: cluster.spec };
  }

  listed(caller: Principal, rows: Listed[]): Promise<(Listed & { json: JsonText<ClusterView> })[]> {
    return Promise.all(
      rows.map(async (row) => {
        const view = viewButSpec(row.cluster, await this.actions.contextOf(caller, row.cluster));
        return { ...row, json: withJsonField(view, 'spec', row.specJson as JsonText<ClusterView['spec']>) };
      }),
    );
  }
}
