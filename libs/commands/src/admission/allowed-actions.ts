import type { AllowedAction, Principal } from '@app/contract';
import {
  type AllowedAction as RuleAnswer,
  allowedActions,
  type Cluster,
  isOutdated,
  type Pause,
  type Policy,
  type Time,
} from '@app/lifecycle';
import { ClusterRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import type { Action } from '../model/command.js';
import { Admission } from './admission.js';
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
    private readonly admission: Admission,
  ) {}

  /** Concurrent calls share their reads, so a page costs no more statements than one cluster. */
  async contextOf(caller: Principal, cluster: Subject): Promise<ViewContext> {
    const [{ now }, { policy, pauses }, planAndTenant] = await Promise.all([
      this.clusters.moment(),
      this.clusters.rulesOf(cluster),
      this.admission.planAndTenantOf(cluster),
    ]);
    const answers = allowedActions({ cluster, policy, pauses, now }, { identity: caller.person });
    const actions = withProtection(answers, cluster, now).map((rule) => {
      // An operator may not use a cluster's own routes, and restores by an escalation.
      const answer = rule.action === 'restore' && caller.role === 'operator' ? { ...rule, escalation: true } : rule;
      const { action, note, retentionSeconds } = answer;
      const reason =
        roleObstacle(caller, commandOf(answer)) ??
        answer.reason ??
        boundsObstacle(caller, action, cluster, planAndTenant, now)?.message;
      if (reason) return { action, allowed: false, reason };
      const escalation = (answer.escalation && action !== 'lift_pause') || undefined;
      return { action, allowed: true, note, retentionSeconds, escalation };
    });
    const outdated = !cluster.closedAt && isOutdated(cluster, planAndTenant.plan);
    return { allowedActions: actions, outdated, policy, pauses, now };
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
