import type { Advice, Condition } from '../model/attention.js';
import { complaintOf, evidenceOf } from '../model/observation.js';
import { errorsOf, hasGivenUp, statusIsCurrent } from '../model/shoot.js';
import { latest } from '../model/time.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { graceEndOf, listedErrorsOf, settlesAt, stallsAt } from './clocks.js';
import { forceModeOf, whyNoListedError } from './force-checks.js';
import { planForce } from './force-plan.js';
import { isOfThisDeletion } from './listed-errors.js';

const RETRY: Advice = { action: 'retry', detail: 'Fix the cause and retry, and nothing leaks.' };
const UNBLOCK: Advice = {
  action: 'unblock',
  detail: "If something is stuck inside, unblock runs the policy's Cleaners.",
};
const FORCE: Advice = { action: 'force', detail: 'If the cause cannot be fixed, force the deletion.' };

/** The warning of ladder step 5, and ladder step 8. */
export function attention(context: DeletionContext): Proposal[] {
  const { deletion, shoot, policy, now } = context;
  const [error] = listedErrorsOf(context);
  const plan = planForce(context);
  const graceEnd = graceEndOf(deletion);
  const { retry } = deletion;
  const ignored = retry.kind === 'sent' ? ` Gardener has not picked up the retry of ${retry.sent.sentAt}.` : '';
  const conditions: Condition[] = [];

  const retriesAreSpent = hasGivenUp(shoot) && deletion.scheduledRetries >= policy.retry.limit;
  const from = retriesAreSpent ? now : error && settlesAt(error, policy);
  if (from) {
    const forceAt = plan && (plan.at ?? now);
    const outlook = plan?.at ? `Force follows from ${plan.at}.` : 'It will not be forced by itself.';
    const summary = `The deletion keeps failing. ${outlook}`;
    conditions.push({ reason: 'deletion_failing', from, summary, actions: [RETRY], evidence: { forceAt } });
  }
  if (graceEnd && !plan) conditions.push({ ...stuck(context), from: latest(graceEnd, stallsAt(context)) });
  return conditions.map(({ summary, evidence, ...condition }) => ({
    condition: {
      ...condition,
      summary: summary + ignored,
      report: complaintOf(shoot),
      evidence: { ...evidenceOf(shoot), ...evidence },
    },
  }));
}

/** No force is coming. */
function stuck(context: DeletionContext): Condition {
  const { cluster, shoot, policy } = context;
  const [error] = listedErrorsOf(context);
  if (!error) {
    const summary = `The deletion is stuck, and cannot be forced. ${whyNoListedError(shoot, policy)}`;
    return { reason: 'no_listed_error', summary, actions: [RETRY, UNBLOCK] };
  }
  const cause = `The deletion is stuck on ${error.code}`;
  return forceModeOf(cluster, policy) === 'never'
    ? { reason: 'force_disabled', summary: `${cause}, and the policy never forces.`, actions: [RETRY] }
    : {
        reason: 'approval_needed',
        summary: `${cause}, and the policy leaves the decision to a person.`,
        actions: [RETRY, FORCE],
      };
}

/** The errors from before the force stay listed while it runs, so only a new one shows that it has failed. */
export function forceFailure({ shoot }: DeletionContext): Proposal[] {
  const state = shoot.status?.lastOperation?.state;
  const failed =
    (statusIsCurrent(shoot) && (state === 'Failed' || state === 'Error')) ||
    errorsOf(shoot).some((error) => isOfThisDeletion(shoot, error));
  if (!failed) return [];
  const summary = 'The force deletion has failed, and there is no stronger step.';
  const actions = [{ action: 'retry', detail: 'Fix the cause, then retry.' }];
  return [
    {
      condition: { reason: 'force_failed', summary, report: complaintOf(shoot), actions, evidence: evidenceOf(shoot) },
    },
  ];
}
