import type { AllowedAction, Principal } from '@app/contract';
import {
  type AllowedAction as RuleAnswer,
  allowedActions,
  type Cluster,
  isLocked,
  locksOf,
  type Plan,
} from '@app/lifecycle';
import { ClusterRepository, PlanRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import type { Action } from '../model/command.js';
import { roleObstacle } from './roles.js';

type Subject = Omit<Cluster, 'spec'>;

/** Tells a caller what `ClusterCommands` would accept: the rules' own answers, less what role and plan rule out. */
@Injectable()
export class AllowedActions {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly plans: PlanRepository,
  ) {}

  /** Reads what these clusters depend on at once, so that a page costs no more queries than one cluster. */
  async among(caller: Principal, clusters: Subject[]): Promise<(cluster: Subject) => AllowedAction[]> {
    const among = [...new Set(clusters.flatMap(({ plan }) => plan ?? []))];
    const { rulesOf, now } = await this.clusters.rulesAmong(clusters);
    const plans = among.length > 0 ? await this.plans.list({ among, take: among.length }) : [];
    return (cluster) => {
      const plan = plans.find(({ name }) => name === cluster.plan) ?? null;
      const answers = allowedActions({ cluster, ...rulesOf(cluster), now }, { identity: caller.person });
      return answers
        .flatMap((answer) => (answer.action === 'update' ? [answer, ...protection(cluster, answer)] : answer))
        .map((answer) => {
          const { action } = answer;
          const reason =
            roleObstacle(caller, commandOf(answer)) ?? answer.reason ?? planObstacle(caller, action, cluster, plan);
          return reason ? { action, allowed: false, reason } : { action, allowed: true };
        });
    };
  }
}

/** A PATCH of `deletionProtection`, which a plan can lock by itself. */
function protection({ deletionProtection }: Subject, update: RuleAnswer): RuleAnswer[] {
  const [change, same] = deletionProtection ? ['unprotect', 'protect'] : ['protect', 'unprotect'];
  const reason = `The cluster is ${deletionProtection ? 'protected already' : 'not protected'}.`;
  return [
    { ...update, action: change },
    { ...update, action: same, allowed: false, reason },
  ];
}

function commandOf({ action, escalation }: RuleAnswer): Action {
  if (escalation) return 'escalate';
  return action === 'protect' || action === 'unprotect' ? 'update' : (action as Action);
}

function planObstacle(caller: Principal, action: string, cluster: Subject, plan: Plan | null): string | null {
  if (caller.role === 'admin') return null;
  const setsProtection = action === 'protect' || action === 'unprotect';
  if (setsProtection && isLocked(locksOf(cluster, plan), plan, ['deletionProtection'])) {
    return 'deletionProtection is locked on this cluster, so only an admin may change it.';
  }
  if (action === 'kubeconfig' && plan?.kubeconfig?.access?.length === 0)
    return `The plan ${plan.name} allows no kubeconfig.`;
  return null;
}
