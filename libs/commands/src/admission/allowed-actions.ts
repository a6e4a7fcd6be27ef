import type { AllowedAction, Principal } from '@app/contract';
import {
  type AllowedAction as RuleAnswer,
  allowedActions,
  type Cluster,
  isOutdated,
  type Pause,
  type Policy,
  type Time,
  unrestrictedTenant,
} from '@app/lifecycle';
import { ClusterRepository, PlanRepository, TenantRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import type { Action } from '../model/command.js';
import { boundsObstacle } from './bounds.js';
import { roleObstacle } from './roles.js';

type Subject = Omit<Cluster, 'spec'>;

/** The parts of a cluster's view that depend on its caller, its rules and its plan. */
export interface ViewContext {
  allowedActions: AllowedAction[];
  outdated: boolean;
  policy: Policy;
  pauses: Pause[];
  now: Time;
}

/** Tells a caller what `ClusterCommands` would accept: the rules' own answers, less what role and plan rule out. */
@Injectable()
export class AllowedActions {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly plans: PlanRepository,
    private readonly tenants: TenantRepository,
  ) {}

  /** Reads what these clusters depend on at once, so that a page costs no more queries than one cluster. */
  async among(caller: Principal, clusters: Subject[]): Promise<(cluster: Subject) => ViewContext> {
    const { rulesOf, now } = await this.clusters.rulesAmong(clusters);
    const plans = await this.plans.named([...new Set(clusters.flatMap(({ plan }) => plan ?? []))]);
    // A tenant can rule out only a restore.
    const owners = [
      ...new Set(clusters.flatMap(({ deletion, closedAt, tenant }) => (deletion && !closedAt ? tenant : []))),
    ];
    const tenants = await this.tenants.named(owners);
    return (cluster) => {
      const tenant = tenants.find(({ name }) => name === cluster.tenant) ?? unrestrictedTenant(cluster.tenant);
      const plan = plans.find(({ name }) => name === cluster.plan) ?? null;
      const { policy, pauses } = rulesOf(cluster);
      const answers = allowedActions({ cluster, policy, pauses, now }, { identity: caller.person });
      const actions = withProtection(answers, cluster, now).map((rule) => {
        // An operator may not use a cluster's own routes, and restores by an escalation.
        const answer = rule.action === 'restore' && caller.role === 'operator' ? { ...rule, escalation: true } : rule;
        const { action, note, retentionSeconds } = answer;
        const reason =
          roleObstacle(caller, commandOf(answer)) ??
          answer.reason ??
          boundsObstacle(caller, action, cluster, { plan, tenant }, now)?.message;
        if (reason) return { action, allowed: false, reason };
        const escalation = (answer.escalation && action !== 'lift_pause') || undefined;
        return { action, allowed: true, note, retentionSeconds, escalation };
      });
      return { allowedActions: actions, outdated: !cluster.closedAt && isOutdated(cluster, plan), policy, pauses, now };
    };
  }
}

/** Adds the PATCH of `deletionProtection`, which a plan can lock by itself. Past the expiry, it starts a deletion. */
function withProtection(answers: RuleAnswer[], { deletionProtection, expiresAt }: Subject, now: Time): RuleAnswer[] {
  const [change, same] = deletionProtection ? ['unprotect', 'protect'] : ['protect', 'unprotect'];
  const reason = `The cluster is ${deletionProtection ? 'protected already' : 'not protected'}.`;
  const deletes = deletionProtection && expiresAt !== null && expiresAt <= now;
  const retentionSeconds = deletes ? answers.find(({ action }) => action === 'delete')?.retentionSeconds : undefined;
  return answers.flatMap((answer) =>
    answer.action === 'update'
      ? [answer, { ...answer, action: change, retentionSeconds }, { ...answer, action: same, allowed: false, reason }]
      : answer,
  );
}

function commandOf({ action, escalation }: RuleAnswer): Action {
  if (escalation) return 'escalate';
  return action === 'protect' || action === 'unprotect' ? 'update' : (action as Action);
}
