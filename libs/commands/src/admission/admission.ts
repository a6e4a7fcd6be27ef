import type { CreateCluster, Principal } from '@app/contract';
import { boundFaults, type Cluster, heldNodes, isGardenerKey } from '@app/lifecycle';
import { DEFAULT_POLICY, type Growth, LeakSearch, PolicyRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError, refuseAny } from '../model/domain-error.js';
import type { Action, PlanAndTenant, Command, Write } from '../model/command.js';
import { admitChoices, admitLocks, boundsObstacle, startOf } from './bounds.js';
import { Entitlements } from './entitlements.js';
import { References } from './references.js';
import { noSuchCluster } from '../model/refusals.js';
import { maySeeTenant, requireAdmin, roleObstacle } from './roles.js';

/** What a plan or a tenant can rule out. Neither ever stands in the way of a deletion. */
const BOUND_ACTIONS: Action[] = ['create', 'adopt', 'update', 'move', 'revise', 'restore', 'hibernate', 'wake'];

/** Decides whether a caller may do what a command asks. Every command and dry run passes `admitRequest` and `admitWrite`. */
@Injectable()
export class Admission {
  constructor(
    private readonly references: References,
    private readonly policies: PolicyRepository,
    private readonly leaks: LeakSearch,
    private readonly entitlements: Entitlements,
  ) {}

  /** Judges who asks, before the garden or a rule is asked. `cluster` is null for a command that makes one. */
  admitRequest(command: Command, cluster: Cluster | null): void {
    const { caller } = command;
    const obstacle = roleObstacle(caller, command.action);
    if (obstacle) throw DomainError.forbidden(obstacle);
    if (cluster && !maySeeTenant(caller, cluster.tenant)) throw noSuchCluster(cluster.id);
    if (command.action === 'create') admitCreation(caller, command.request);
    if (command.override) requireAdmin(caller, 'override a plan');
  }

  /**
   * Judges what the rule would write: for an update, `before` has the Shoot's live values where that matters. `known` saves
   * reading the plan and the tenant again. The result is what the write must still find room for.
   */
  async admitWrite(command: Command, write: Write, known?: PlanAndTenant): Promise<Growth | undefined> {
    const { caller, action } = command;
    const { before, after } = write;
    // A restore also comes as an escalation.
    const effectiveAction = before?.deletion && !after.deletion ? 'restore' : action;
    if (!BOUND_ACTIONS.includes(effectiveAction)) return undefined;
    if (before && after.plan !== null && after.plan !== before.plan) await this.references.holdPlan(after.plan);
    const planAndTenant = known ?? (await this.planAndTenantOf(after));
    const obstacle = before && boundsObstacle(caller, effectiveAction, before, planAndTenant, after.updatedAt);
    if (obstacle) throw obstacle;

    if (action === 'create' || action === 'update') {
      admitGardenerKeys(caller, startOf(write, planAndTenant), after);
      await this.admitPolicy(caller, write, planAndTenant);
      admitLocks(caller, write, planAndTenant);
      if (!command.override) admitChoices(caller, write, planAndTenant);
    } else if (planAndTenant.plan && planAndTenant.plan.name !== before?.plan) {
      refuseAny(boundFaults(planAndTenant.plan, planAndTenant.plan.spec, after.spec));
    }
    const [growth] = await Promise.all([
      this.admitUse(command, write.stored ?? before, after, planAndTenant),
      action === 'create' && this.admitName(after),
    ]);
    return growth;
  }

  /**
   * A Shoot under the name of an open leak would take over the leaked networks. A policy can refuse that: the new cluster's,
   * or that of one that leaked.
   */
  private async admitName({ namespace, name, policy }: Cluster): Promise<void> {
    const open = await this.leaks.policiesLeakingUnder(namespace, name);
    if (open.length === 0) return;
    for (const each of new Set([policy, ...open])) {
      if (!(await this.policies.find(each))?.holdNameWhileLeaking) continue;
      const message = `An earlier cluster named ${name} has left cloud resources behind. Choose another name, or ask an operator to resolve its leak report.`;
      throw DomainError.conflict('name_leaking', message);
    }
  }

  async planAndTenantOf(cluster: Pick<Cluster, 'plan' | 'tenant'>): Promise<PlanAndTenant> {
    const [plan, tenant] = await Promise.all([this.references.planOf(cluster), this.entitlements.find(cluster.tenant)]);
    return { plan, tenant };
  }

  private async admitPolicy(caller: Principal, { before, after }: Write, { plan }: PlanAndTenant): Promise<void> {
    if (after.policy === ((before ?? plan)?.policy ?? DEFAULT_POLICY)) return;
    requireAdmin(caller, before ? 'give a cluster another policy' : "give a cluster another policy than its plan's");
    await this.references.policy(after.policy);
  }

  /** What a tenant runs already may stay, shrink and go, whatever has been taken away from the tenant since. */
  private admitUse(
    { alongside }: Command,
    before: Cluster | null,
    after: Cluster,
    { tenant }: PlanAndTenant,
  ): Promise<Growth | undefined> {
    const counted = before?.tenant === after.tenant ? before : null;
    const added = { clusters: counted ? 0 : 1, nodes: heldNodes(after) - (counted ? heldNodes(counted) : 0) };
    if (!counted || counted.plan !== after.plan || added.nodes > 0) this.entitlements.admit(tenant, after);
    return this.entitlements.admitGrowth(tenant, added, alongside);
  }
}

function admitCreation(caller: Principal, { tenant, plan }: CreateCluster): void {
  if (tenant !== undefined && !maySeeTenant(caller, tenant))
    throw DomainError.forbidden(`You may create clusters only for the tenant ${caller.tenant}.`);
  if (!plan) requireAdmin(caller, 'create a cluster without a plan, since a whole spec names credentials');
}

/** Such keys steer Gardener: they can skip its cleanup, or make it ignore the Shoot. */
function admitGardenerKeys(caller: Principal, before: Cluster, after: Cluster): void {
  for (const part of ['labels', 'annotations'] as const) {
    const key = Object.keys({ ...before[part], ...after[part] }).find(
      (each) => isGardenerKey(each) && before[part][each] !== after[part][each],
    );
    if (key) requireAdmin(caller, `set ${key}, or any other key under gardener.cloud`);
  }
}
