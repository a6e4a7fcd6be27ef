import type { CreateCluster, Principal } from '@app/contract';
import { type Cluster, isGardenerKey, overrideFaults, sameJson } from '@app/lifecycle';
import { DEFAULT_POLICY } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError, refuseAny } from '../model/domain-error.js';
import type { Command, Write } from '../model/command.js';
import { References } from './references.js';
import { noSuchCluster } from '../model/refusals.js';
import { maySeeTenant, requireAdmin, roleObstacle } from './roles.js';

/** Decides whether a caller may do what a command asks. Every command passes both methods, and so does a dry run. */
@Injectable()
export class Admission {
  constructor(private readonly references: References) {}

  /** Judges who asks, before the garden or a rule is asked. `cluster` is null for a command that makes one. */
  admitRequest(command: Command, cluster: Cluster | null): Promise<void> {
    const { caller } = command;
    const obstacle = roleObstacle(caller, command.action);
    if (obstacle) throw DomainError.forbidden(obstacle);
    if (cluster && !maySeeTenant(caller, cluster.tenant)) throw noSuchCluster(cluster.id);
    if (command.action === 'create') admitCreation(caller, command.request);
    if (command.override) requireAdmin(caller, 'override a plan');
    return Promise.resolve();
  }

  /**
   * Judges what the rule would write: for an update, `before` has the Shoot's live values where that matters. It runs in
   * the transaction of the write, so a lock that it takes covers that.
   */
  async admitWrite(command: Command, write: Write): Promise<void> {
    if (command.action !== 'create' && command.action !== 'update') return;
    admitGardenerKeys(command.caller, write);
    await this.admitPolicy(command.caller, write);
    if (!command.override) await this.admitSpec(command.caller, write);
  }

  private async admitPolicy(caller: Principal, { before, after }: Write): Promise<void> {
    const usual = before ?? (after.plan === null ? null : await this.references.plan(after.plan));
    if (after.policy === (usual?.policy ?? DEFAULT_POLICY)) return;
    requireAdmin(caller, before ? 'give a cluster another policy' : "give a cluster another policy than its plan's");
    await this.references.policy(after.policy);
  }

  private async admitSpec(caller: Principal, { before, after }: Write): Promise<void> {
    if (sameJson(before?.spec, after.spec)) return;
    if (after.plan === null) return requireAdmin(caller, 'change the spec of a cluster that has no plan');
    const plan = await this.references.plan(after.plan);
    refuseAny(overrideFaults(plan, (before ?? plan).spec, after.spec));
  }
}

function admitCreation(caller: Principal, { tenant, plan }: CreateCluster): void {
  if (tenant !== undefined && !maySeeTenant(caller, tenant))
    throw DomainError.forbidden(`You may create clusters only for the tenant ${caller.tenant}.`);
  if (!plan) requireAdmin(caller, 'create a cluster without a plan, since a whole spec names credentials');
}

/** Such keys steer Gardener: they can skip its cleanup, or make it ignore the Shoot. */
function admitGardenerKeys(caller: Principal, { before, after }: Write): void {
  for (const part of ['labels', 'annotations'] as const) {
    const key = Object.keys({ ...before?.[part], ...after[part] }).find(
      (each) => isGardenerKey(each) && before?.[part][each] !== after[part][each],
    );
    if (key) requireAdmin(caller, `set ${key}, or any other key under gardener.cloud`);
  }
}
