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
    const contextOf = await this.actions.among(caller, [cluster]);
    return { ...viewButSpec(cluster, contextOf(cluster)), spec: cluster.spec };
  }

  async listed(caller: Principal, rows: Listed[]): Promise<(Listed & { json: JsonText<ClusterView> })[]> {
    const contextOf = await this.actions.among(
      caller,
      rows.map(({ cluster }) => cluster),
    );
    return rows.map((row) => {
      const view = viewButSpec(row.cluster, contextOf(row.cluster));
      return { ...row, json: withJsonField(view, 'spec', row.specJson as JsonText<ClusterView['spec']>) };
    });
  }
}
