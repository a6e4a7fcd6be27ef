import type { Wait } from '../model/deletion.js';
import { after, latest, type Time } from '../model/time.js';
import { brakeOn } from '../pass/brakes.js';
import type { DeletionContext } from '../pass/rule.js';
import { forceTimeOf, isRetryIgnored, listedErrorsOf } from './clocks.js';
import { adminForceObstacle, failedChecks, forceChecks, forceModeOf } from './force-checks.js';
import { provenErrors } from './listed-errors.js';

/** The force that follows if nothing changes. */
export interface ForcePlan {
  /** When the policy's waits end. An admin's force has none. */
  at?: Time;
  /** What it waits for once that time has come. */
  waitsFor?: Wait;
  /** What goes out as soon as no brake stops it, if anything does yet. */
  due?: 'force' | 'last_retry';
}

/** If each of this many last retries ends in another error, the cause is unclear, and a person decides. */
const MAX_LAST_RETRIES = 2;

const CLEANERS: Wait = { type: 'cleaners', message: "The policy's Cleaners are running inside the cluster." };
const GARDENER: Wait = {
  type: 'gardener',
  message: 'Gardener has been asked to retry. Force follows only if the retry raises the listed error again.',
};

/** The last retries that Gardener has observed since a hold or pause was last lifted. */
export function lastRetriesOf({ cluster, deletion: { lastRetry } }: DeletionContext): number {
  return lastRetry?.brakedAt === cluster.brakedAt ? (lastRetry.number ?? 1) : 0;
}

export function planForce(context: DeletionContext): ForcePlan | null {
  const { cluster, deletion, shoot, policy, unblocking, now } = context;
  const checks = forceChecks(context);
  if (deletion.force.request) return adminForceObstacle(checks) ? { waitsFor: GARDENER } : { due: 'force' };

  // Each error has a clock of its own, and any of them may be the one that the Shoot still proves.
  const [error] = [...provenErrors(deletion.errorsSeen, policy.force.codes, shoot), ...listedErrorsOf(context)];
  const forceTime = error && !error.mayPass && forceTimeOf(error, deletion, policy);
  if (!forceTime || forceModeOf(cluster, policy) !== 'auto' || isRetryIgnored(context)) return null;
  // The exit applies the brakes.
  const failed = failedChecks(checks).filter((name) => name !== 'no_hold' && name !== 'no_pause');
  const needsLastRetry = failed.includes('last_retry');
  if (needsLastRetry && lastRetriesOf(context) >= MAX_LAST_RETRIES) return null;

  // If Cleaners changed anything, Gardener gets time to profit from it.
  const at = latest(forceTime, unblocking.changedAt && after(unblocking.changedAt, policy.force.settleSeconds));
  if (at > now) return { at };
  if (unblocking.running) return { at, waitsFor: CLEANERS };
  // An admin who asks for a retry has probably fixed something, so that goes first.
  if (cluster.work.retryRequested || failed.some((name) => name !== 'last_retry')) return { at, waitsFor: GARDENER };
  return { at, due: needsLastRetry ? 'last_retry' : 'force' };
}

/** Whether the force, or its last retry, goes out now. No pause stops an admin's force. */
export function isGoingOut(plan: ForcePlan | null, context: DeletionContext): boolean {
  return Boolean(plan?.due && (context.deletion.force.request || !brakeOn('force', context)));
}
