import { missingRole } from '@app/commands';
import type { AllowedAction, Principal, Role } from '@app/contract';
import { afterOrder, type RolloutOrder } from '@app/lifecycle';
import type { StoredRollout } from '@app/store';

/** Whoever is on call may stop a rollout. Only those who may start one decide how it goes on. */
export const LEAST_ROLE: Record<RolloutOrder, Role> = { pause: 'operator', resume: 'admin', cancel: 'admin' };

function obstacleTo(order: RolloutOrder, caller: Principal, rollout: StoredRollout): string | null {
  const { status } = afterOrder(rollout, order) ?? rollout;
  return missingRole(caller, LEAST_ROLE[order]) ?? (status === rollout.status ? `The rollout is ${status}.` : null);
}

/** An order is allowed if the caller may give it, and it would change something. */
export function allowedOrders(caller: Principal, rollout: StoredRollout): AllowedAction[] {
  return (Object.keys(LEAST_ROLE) as RolloutOrder[]).map((action) => {
    const reason = obstacleTo(action, caller, rollout);
    return reason ? { action, allowed: false, reason } : { action, allowed: true };
  });
}
