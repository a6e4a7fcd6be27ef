import { type Cluster, isClosed } from '../model/cluster.js';
import { errorCodesOf } from '../model/observation.js';
import type { ForceMode, Pause, Policy } from '../model/policy.js';
import { errorsOf, hasGivenUp, isBeingDeleted, isForced, type Shoot } from '../model/shoot.js';
import type { Time } from '../model/time.js';
import { pauseOver } from '../pass/brakes.js';
import { forceTimeOf, graceEndOf, isRetryIgnored, settlesAt } from './clocks.js';
import { provenErrors, repeatsEarlierError, standingErrors } from './listed-errors.js';

export type CheckName =
  | 'being_deleted'
  | 'not_yet_forced'
  | 'listed_error'
  | 'no_passing_code'
  | 'grace_over'
  | 'error_settled'
  | 'mode_allows'
  | 'mode_auto'
  | 'no_hold'
  | 'no_pause'
  | 'last_retry';

export interface Check {
  name: CheckName;
  passed: boolean;
  detail: string;
}

/** The checks that bind an admin too. The others are waits and brakes that an admin's force skips. */
const BINDING: CheckName[] = ['being_deleted', 'not_yet_forced', 'listed_error', 'mode_allows', 'no_hold'];

export interface ForceCase {
  cluster: Cluster;
  shoot: Shoot | null;
  policy: Policy;
  pauses: Pause[];
  now: Time;
}

export function forceModeOf({ origin }: Cluster, { force }: Policy): ForceMode {
  return origin === 'adopted' && force.mode !== 'never' ? force.adopted : force.mode;
}

export function whyNoListedError(shoot: Shoot | null, policy: Policy): string {
  if (!shoot || errorsOf(shoot).length === 0) return 'Gardener reports no error.';
  const codes = errorCodesOf(shoot);
  if (codes.length === 0)
    return "Gardener's error has no code. A code that is only in the text of a message does not allow force.";
  const listed = codes.filter((code) => (policy.force.codes as string[]).includes(code));
  if (listed.length === 0) return `${codes.join(', ')} is not among the codes that allow force.`;
  const carriers = errorsOf(shoot).filter((error) => error.codes?.some((code) => listed.includes(code)));
  const named = listed.join(', ');
  if (carriers.every(repeatsEarlierError)) {
    return `${named} is left from before the deletion. Gardener repeats that error each time its wait for the deletion times out.`;
  }
  if (carriers.every((error) => !error.lastUpdateTime)) {
    return `Gardener gives ${named} no time, so nothing proves which attempt raised it.`;
  }
  return `${named} is left from before the current attempt to delete, which has not raised it.`;
}

/** Every condition for force. The worker, the admin's force and the diagnosis all judge by this one list. */
export function forceChecks(forceCase: ForceCase): Check[] {
  const { cluster, shoot, policy, pauses, now } = forceCase;
  const { deletion } = cluster;
  const [error] = shoot && deletion ? provenErrors(deletion.errorsSeen, policy.force.codes, shoot) : [];
  const graceEnd = graceEndOf(deletion);
  const settled = error && settlesAt(error, policy);
  const mode = forceModeOf(cluster, policy);
  const pause = pauseOver('force', pauses, deletion);
  const gaveUp = shoot !== null && hasGivenUp(shoot);
  const forceTime = error && forceTimeOf(error, deletion, policy);
  const retry = deletion?.lastRetry;
  // Compared for a change rather than for order, which a clock that steps back would upset.
  const retried = Boolean(retry && forceTime && retry.sentAt >= forceTime && retry.brakedAt === cluster.brakedAt);
  const check = (name: CheckName, passed: boolean, yes: string, no: string): Check => ({
    name,
    passed,
    detail: passed ? yes : no,
  });
  return [
    check(
      'being_deleted',
      shoot !== null && isBeingDeleted(shoot) && !isClosed(cluster),
      'The garden has accepted a graceful deletion.',
      'No graceful deletion of the Shoot is under way.',
    ),
    check('not_yet_forced', !shoot || !isForced(shoot), 'It has not been forced.', 'It has been forced already.'),
    check(
      'listed_error',
      error !== undefined,
      `This deletion has raised ${error?.code}.`,
      whyNoListedError(shoot, policy),
    ),
    check(
      'no_passing_code',
      !error?.mayPass,
      'No code marks the error as one that may pass.',
      'The error also has a code for something that may pass, so only a person can force.',
    ),
    check(
      'grace_over',
      Boolean(graceEnd && graceEnd <= now),
      `The grace period ended at ${graceEnd}.`,
      graceEnd ? `The grace period ends at ${graceEnd}.` : 'No grace period is running, so only a person can force.',
    ),
    check(
      'error_settled',
      Boolean(settled && settled <= now),
      `The error has lasted since ${error?.since}.`,
      settled ? `The error must last until ${settled}.` : 'There is no listed error to wait on.',
    ),
    check('mode_allows', mode !== 'never', 'The policy allows force.', "The policy's force mode is never."),
    check('mode_auto', mode === 'auto', 'The policy forces by itself.', `The policy's force mode is ${mode}.`),
    check('no_hold', !cluster.hold, 'There is no hold.', 'The cluster is on hold. End the hold with resume first.'),
    check('no_pause', !pause, 'No pause applies.', `A pause applies (${pause?.reason}).`),
    check(
      'last_retry',
      !gaveUp || retried,
      gaveUp ? 'A last retry has failed too.' : 'Gardener has not given up, so it retries by itself.',
      'Gardener has given up, and gets one last retry once all the other checks pass.',
    ),
  ];
}

export function failedChecks(checks: Check[]): CheckName[] {
  return checks.filter(({ passed }) => !passed).map(({ name }) => name);
}

export function bindsAdmin({ name }: Check): boolean {
  return BINDING.includes(name);
}

/** The first check that keeps even an admin from forcing. */
export function adminForceObstacle(checks: Check[]): Check | undefined {
  return checks.find((check) => !check.passed && bindsAdmin(check));
}

/**
 * The check for which an admin's force is refused. While a retry runs, the error that it answers proves nothing yet.
 * The force is accepted then, and goes out only if the retry raises the error again.
 */
export function adminForceRefusal(forceCase: ForceCase): Check | undefined {
  const { cluster, shoot, policy, now } = forceCase;
  const { deletion } = cluster;
  const isRetrying = shoot && deletion && !hasGivenUp(shoot) && !isRetryIgnored({ deletion, shoot, policy, now });
  const awaitsRetry = isRetrying && standingErrors(deletion.errorsSeen, policy.force.codes).length > 0;
  return adminForceObstacle(forceChecks(forceCase).filter(({ name }) => !(awaitsRetry && name === 'listed_error')));
}
