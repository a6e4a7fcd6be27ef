import { after, latest, type Time } from '../model/time.js';
import { brakeOn } from '../pass/brakes.js';
import type { DeletionContext } from '../pass/rule.js';
import { forceTimeOf, listedErrorsOf } from './clocks.js';
import { adminForceObstacle, type CheckName, failedChecks, forceChecks, forceModeOf } from './force-checks.js';
import { provenErrors } from './listed-errors.js';

/** The force that follows if nothing changes. */
export interface ForcePlan {
  /** When the policy's waits end. An admin's force has none. */
  at?: Time;
  /** What goes out as soon as no brake stops it, if anything does yet. */
  due: 'force' | 'last_retry' | null;
}

/** The exit applies the brakes, and the last retry is a step of its own. */
const NOT_WAITS: CheckName[] = ['no_hold', 'no_pause', 'last_retry'];

export function planForce(context: DeletionContext): ForcePlan | null {
  const { cluster, deletion, shoot, policy, unblocking, now } = context;
  const checks = forceChecks(context);
  if (deletion.force.request) return { due: adminForceObstacle(checks) ? null : 'force' };

  // Each error has a clock of its own, and any of them may be the one that the Shoot still proves.
  const [error] = [...provenErrors(deletion.errorsSeen, policy.force.codes, shoot), ...listedErrorsOf(context)];
  const forceTime = error && forceTimeOf(error, deletion, policy);
  if (!forceTime || forceModeOf(cluster, policy) !== 'auto') return null;
  // If Cleaners changed anything, Gardener gets time to profit from it.
  const at = latest(forceTime, unblocking.changedAt && after(unblocking.changedAt, policy.force.settleSeconds));
  const failed = failedChecks(checks);
  // An admin who asks for a retry has probably fixed something, so that goes first.
  const waits = at > now || unblocking.running || cluster.work.retryRequested;
  if (waits || !failed.every((name) => NOT_WAITS.includes(name))) return { at, due: null };
  return { at, due: failed.includes('last_retry') ? 'last_retry' : 'force' };
}

/** Whether the force, or its last retry, goes out now. No pause stops an admin's force. */
export function isGoingOut(plan: ForcePlan | null, context: DeletionContext): boolean {
  return Boolean(plan?.due && (context.deletion.force.request || !brakeOn('force', context)));
}
