import { type Cluster, isClosed, type SeenError } from '../model/cluster.js';
import { errorCodesOf } from '../model/observation.js';
import { pauseAdvice } from '../pass/turn.js';
import type { ForceMode, Pause, Policy } from '../model/policy.js';
import { errorsOf, hasGivenUp, isBeingDeleted, isForced, type Shoot } from '../model/shoot.js';
import { after, latest, type Time } from '../model/time.js';
import { pauseOver } from '../pass/brakes.js';
import { graceEndOf } from './grace.js';
import { provenErrors } from './listed-errors.js';

export type CheckName =
  | 'being_deleted'
  | 'not_yet_forced'
  | 'listed_error'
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

/** When both waits for this error end, or null if there is no deadline. */
export function forceTimeOf(error: SeenError, { cluster, policy }: Pick<ForceCase, 'cluster' | 'policy'>): Time | null {
  const graceEnd = cluster.deletion && graceEndOf(cluster.deletion);
  return graceEnd && latest(graceEnd, after(error.since, policy.force.settleSeconds));
}

function whyNoListedError(shoot: Shoot | null, policy: Policy): string {
  if (!shoot || errorsOf(shoot).length === 0) return 'Gardener reports no error.';
  const codes = errorCodesOf(shoot);
  if (codes.length === 0) return 'Gardener gives its error no code, and the text of a message never counts.';
  const listed = codes.filter((code) => (policy.force.codes as string[]).includes(code));
  if (listed.length === 0) return `${codes.join(', ')} is not among the codes that allow force.`;
  return `${listed.join(', ')} is left from before the current attempt to delete, which has not raised it.`;
}

/** Every condition for force. The worker, the admin's force and the diagnosis all judge by this one list. */
export function forceChecks(forceCase: ForceCase): Check[] {
  const { cluster, shoot, policy, pauses, now } = forceCase;
  const { deletion } = cluster;
  const [error] = shoot && deletion ? provenErrors(deletion.errorsSeen, policy.force.codes, shoot) : [];
  const graceEnd = deletion && graceEndOf(deletion);
  const settlesAt = error && after(error.since, policy.force.settleSeconds);
  const mode = forceModeOf(cluster, policy);
  const pause = pauseOver('force', pauses, deletion);
  const gaveUp = shoot !== null && hasGivenUp(shoot);
  const forceTime = error && forceTimeOf(error, forceCase);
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
      'The garden has accepted a graceful DELETE.',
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
      'grace_over',
      Boolean(graceEnd && graceEnd <= now),
      `The grace period ended at ${graceEnd}.`,
      graceEnd ? `The grace period ends at ${graceEnd}.` : 'No grace period is running, so only an admin can force.',
    ),
    check(
      'error_settled',
      Boolean(settlesAt && settlesAt <= now),
      `The error has stood since ${error?.since}.`,
      settlesAt ? `The error must stand until ${settlesAt}.` : 'There is no listed error to wait on.',
    ),
    check('mode_allows', mode !== 'never', 'The policy allows force.', "The policy's force mode is never."),
    check('mode_auto', mode === 'auto', 'The policy forces by itself.', `The policy's force mode is ${mode}.`),
    check('no_hold', !deletion?.hold, 'There is no hold.', 'The cluster is on hold. Escalate with resume first.'),
    { name: 'no_pause', passed: !pause, detail: pause ? pauseAdvice(pause) : 'No pause applies.' },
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
