import type { MoveRequest } from '@app/contract';
import {
  type Base,
  type Binding,
  type Cluster,
  type Entry,
  labelsUnder,
  mergePatchBetween,
  type Plan,
  rebind,
  refuseIf,
  specUnder,
  type Tenant,
  type Update,
  updateObstacle,
} from '@app/lifecycle';
import { DEFAULT_POLICY, isUniqueViolation, PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Entitlements } from '../admission/entitlements.js';
import { References } from '../admission/references.js';
import type { Command } from '../model/command.js';
import { DomainError } from '../model/domain-error.js';
import { asConflict } from '../model/refusals.js';
import type { Proposal } from './patch-proposal.js';
import { type Updated, Updater } from './update.js';

/** Where a cluster is going. `plan` is null if it stays at the revision that it has. */
interface Destination {
  tenant: Tenant;
  externalId: string | null;
  plan: Plan | null;
  /** The revision that the cluster comes from. */
  base: Base | null;
  /** The plan that it leaves, if it leaves one. */
  left: Plan | null;
}

/** Gives a cluster to another tenant, another plan or its plan's current revision. Protection and expiry stay. */
@Injectable()
export class Mover {
  constructor(
    private readonly updater: Updater,
    private readonly entitlements: Entitlements,
    private readonly references: References,
    private readonly plans: PlanRepository,
  ) {}

  async move(command: Command<'move' | 'revise'>, id: string): Promise<Updated> {
    try {
      return await this.updater.carryOut(command, id, async (seen) => {
        const destination = await this.destinationOf(seen, command.request ?? { plan: planOf(seen) });
        return (cluster) => proposalFor(cluster, destination, command.caller.name);
      });
    } catch (error) {
      if (!isUniqueViolation(error)) asConflict(error);
      throw DomainError.conflict('external_id_taken', 'Another cluster of that tenant got this externalId just now.');
    }
  }

  private async destinationOf(cluster: Cluster, request: Omit<MoveRequest, 'dryRun'>): Promise<Destination> {
    const { tenant: name = cluster.tenant, externalId = cluster.externalId } = request;
    const tenant = await (name === cluster.tenant ? this.entitlements.find(name) : this.entitlements.require(name));
    await this.references.refuseTakenExternalId({ tenant: name, externalId }, cluster.id);
    const plan = request.plan === undefined ? null : await this.references.plan(request.plan);
    const left = plan && cluster.plan !== plan.name ? await this.references.planOf(cluster) : null;
    return { tenant, externalId, plan, left, base: await this.plans.baseOf(cluster) };
  }
}

function planOf({ name, plan }: Cluster): string {
  if (plan !== null) return plan;
  throw DomainError.conflict('invalid_state', `Cluster ${name} has no plan, and so no revision to go to.`);
}

function proposalFor(cluster: Cluster, { tenant, externalId, plan, base, left }: Destination, actor: string): Proposal {
  refuseIf(updateObstacle(cluster));
  const labels = labelsUnder(plan ?? base, base, tenant.labels, cluster);
  const update: Update = { labels: mergePatchBetween(cluster.labels, labels) as Update['labels'] };
  const terms = { ...cluster.terms, tenantLabels: tenant.labels };
  const binding: Binding = { ...placeOf(cluster), tenant: tenant.name, externalId, terms };
  if (plan) {
    // A cluster that had no plan keeps its spec, as an adopted one does.
    const { spec, parameters } = specUnder(plan, base ?? plan, cluster, left);
    const patch = mergePatchBetween(cluster.spec, spec);
    if (Object.keys(patch).length > 0) update.spec = patch;
    // A policy that an admin gave this very cluster stays.
    if (cluster.policy === (base?.policy ?? DEFAULT_POLICY)) update.policy = plan.policy;
    Object.assign(binding, { plan: plan.name, planRevision: plan.revision, terms: { ...terms, parameters } });
  }
  return { update, finish: (change, moment) => rebind(change, binding, entryFor(cluster, binding, actor), moment) };
}

function placeOf({ tenant, plan, planRevision, externalId }: Binding): Omit<Binding, 'terms'> {
  return { tenant, plan, planRevision, externalId };
}

function entryFor(cluster: Cluster, binding: Binding, actor: string): Entry {
  const evidence = { from: placeOf(cluster), to: placeOf(binding) };
  const moved = (['tenant', 'plan', 'externalId'] as const).filter((key) => cluster[key] !== binding[key]);
  const message =
    moved.length > 0
      ? `The cluster was moved. Its ${moved.map((key) => `${key} is ${binding[key] ?? 'none'}`).join(', and its ')}.`
      : `The cluster was brought to revision ${binding.planRevision} of the plan ${binding.plan}.`;
  return { reason: moved.length > 0 ? 'moved' : 'plan_revised', message, actor, evidence };
}
