import { type Advice, type AttentionReason, type Condition, FIX_AND_RETRY } from '../model/attention.js';
import { type SeenError, startOf } from '../model/deletion.js';
import { complaintOf, evidenceOf } from '../model/observation.js';
import { errorsOf, hasGivenUp, statusIsCurrent } from '../model/shoot.js';
import { after, latest, type Time } from '../model/time.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { approvalsMissing } from './approvals.js';
import { graceEndOf, listedErrorsOf, settlesAt, stallsAt } from './clocks.js';
import { forceModeOf, whyNoListedError } from './force-checks.js';
import { type ForcePlan, planForce } from './force-plan.js';
import { isOfThisDeletion, provenErrors } from './listed-errors.js';

const REASONS = ['deletion_failing', 'no_listed_error', 'force_disabled', 'approval_needed'] as const;
type Reason = (typeof REASONS)[number];

/** Two stages of cleanup can each take an hour, or a quarter of the grace period, and then Gardener ends them. */
const MAX_CLEANUP_SECONDS = 3 * 3600;

const RETRY: Advice = { action: 'retry', detail: 'Fix the cause and retry, and nothing leaks.' };
const UNBLOCK: Advice = {
  action: 'unblock',
  detail: "If something is stuck inside, unblock runs the policy's Cleaners.",
};
const FORCE: Advice = { action: 'force', detail: 'If the cause cannot be fixed, force the deletion.' };

/** The warning of ladder step 5, and ladder step 8. */
export function attention(context: DeletionContext): Proposal[] {
  const plan = planForce(context);
  const conditions = [
    ...awaitedApprovals(context),
    ...reasonsOf(context, plan).map(([reason, from]) => ({ ...describe(reason, context, plan), reason, from })),
  ];
  return conditions.map((condition) => withReport(condition, context));
}

/** Each reason with the time from which it applies. */
function reasonsOf(context: DeletionContext, plan: ForcePlan | null): [Reason, Time][] {
  const { deletion, shoot, policy, now } = context;
  const [error] = listedErrorsOf(context);
  const graceEnd = graceEndOf(deletion);
  const retriesAreSpent = deletion.scheduledRetries >= policy.retry.limit;
  const kept = keptReason(context, REASONS);
  // What may pass gets its retries first.
  if (!kept && error?.mayPass && !retriesAreSpent && deletion.retry.kind !== 'none') return [];

  const failingFrom = kept || (retriesAreSpent && hasGivenUp(shoot)) ? now : error && warningTimeOf(error, context);
  const failing: [Reason, Time][] = failingFrom ? [['deletion_failing', failingFrom]] : [];
  if (plan || !graceEnd) return failing;
  const stuck = stuckReason(context, error);
  const stallTime = stallsAt(context);
  if (!kept || kept === 'deletion_failing') return [...failing, [stuck, latest(graceEnd, stallTime)]];
  // Errors come and go during an attempt, so the reason changes only when the attempt ends or stalls.
  const isInterim = !error && !hasGivenUp(shoot) && stallTime > now;
  return isInterim
    ? [[kept, graceEnd], [stuck, latest(graceEnd, stallTime)], ...failing]
    : [...failing, [stuck, graceEnd]];
}

/** A person who was called stays needed until the deletion gets further than it had, whatever is retried meanwhile. */
function keptReason<R extends AttentionReason>({ cluster }: DeletionContext, reasons: readonly R[]): R | undefined {
  const { attention, operation } = cluster;
  if (!attention || !operation || operation.progressedAt > attention.since) return undefined;
  return reasons.find((reason) => reason === attention.reason);
}

function warningTimeOf(error: SeenError, context: DeletionContext): Time {
  const { cluster, deletion, policy, shoot, now } = context;
  const cleanupSeconds = Math.min(0.75 * (deletion.gracePeriodSeconds ?? Infinity), MAX_CLEANUP_SECONDS);
  const cleanupEnd =
    error.code === 'ERR_CLEANUP_CLUSTER_RESOURCES' ? after(startOf(deletion) ?? now, cleanupSeconds) : null;
  // A retry keeps the old error listed until its task succeeds, so it gets the time of one attempt. That would
  // only interrupt the attention if a person has been called already, as for a pause over the force.
  const isRetrying = !cluster.attention && provenErrors(deletion.errorsSeen, policy.force.codes, shoot).length === 0;
  return latest(settlesAt(error, policy), cleanupEnd, isRetrying ? stallsAt(context) : null);
}

function stuckReason({ cluster, policy }: DeletionContext, error: SeenError | undefined): Reason {
  if (!error) return 'no_listed_error';
  return forceModeOf(cluster, policy) === 'never' ? 'force_disabled' : 'approval_needed';
}

function describe(reason: Reason, context: DeletionContext, plan: ForcePlan | null): Omit<Condition, 'reason'> {
  const { cluster, deletion, shoot, policy } = context;
  const [error] = listedErrorsOf(context);
  const stuck = `The deletion is stuck${error ? ` on ${error.code}` : ''}`;
  switch (reason) {
    case 'deletion_failing':
      return {
        summary: `The deletion keeps failing. ${outlookOf(plan)}`,
        actions: plan || graceEndOf(deletion) ? [RETRY] : [RETRY, FORCE],
        evidence: { forceAt: plan?.at ?? null },
      };
    case 'no_listed_error': {
      const summary = `${stuck}, and cannot be forced. ${whyNoListedError(shoot, policy)}`;
      if (errorsOf(shoot).length > 0 || hasGivenUp(shoot)) return { summary, actions: [RETRY, UNBLOCK] };
      const hang = 'Its attempt has not ended, so look at the stage that it reports, and at the gardenlet on the seed.';
      return { summary: `${summary} ${hang}`, actions: [UNBLOCK] };
    }
    case 'force_disabled':
      return { summary: `${stuck}, and the policy never forces.`, actions: [RETRY] };
    case 'approval_needed': {
      const unclear = error?.mayPass ? 'but that error may pass' : 'but each last retry has ended in another error';
      const why = error && forceModeOf(cluster, policy) === 'auto' ? `${unclear}, so` : 'and';
      return { summary: `${stuck}, ${why} the policy leaves the decision to a person.`, actions: [RETRY, FORCE] };
    }
  }
}

function outlookOf(plan: ForcePlan | null): string {
  if (!plan) return 'It will not be forced by itself.';
  return plan.at ? `Unless a hold or a pause stops it, force follows from ${plan.at}.` : 'A force has been asked for.';
}

function awaitedApprovals({ deletion: { approvals }, policy, now }: DeletionContext): Condition[] {
  const missing = approvalsMissing(approvals, policy, now);
  if (approvals.length === 0 || missing === 0) return [];
  const names = approvals.map(({ by }) => by).join(', ');
  const summary = `A force has been approved by ${names}, and waits for ${missing === 1 ? 'one more person' : `${missing} more people`}.`;
  const actions = [RETRY, { ...FORCE, detail: 'If you agree, force the deletion too.' }];
  return [{ reason: 'approval_needed', summary, actions }];
}

/** The errors from before the force stay listed while it runs, so only a new one shows that it is failing. */
export function forceFailure(context: DeletionContext): Proposal[] {
  const { shoot, now } = context;
  const isFinal = hasGivenUp(shoot) || keptReason(context, ['force_failed']) !== undefined;
  const isRetried =
    (statusIsCurrent(shoot) && shoot.status?.lastOperation?.state === 'Error') ||
    errorsOf(shoot).some((error) => isOfThisDeletion(shoot, error));
  if (!isFinal && !isRetried) return [];
  const summary = 'The force deletion has failed, and there is no stronger step.';
  const actions = [FIX_AND_RETRY];
  // Gardener retries most errors at once, and usually gets past them.
  return [withReport({ reason: 'force_failed', from: isFinal ? now : stallsAt(context), summary, actions }, context)];
}

function withReport(condition: Condition, { shoot }: DeletionContext): Proposal {
  const evidence = { ...evidenceOf(shoot), ...condition.evidence };
  return { condition: { ...condition, report: complaintOf(shoot), evidence } };
}
