// The two-person force: the policy's `force.approvals` different people must ask for it.
import type { Approval, SeenError } from '../model/deletion.js';
import type { Policy } from '../model/policy.js';
import { after, type Time } from '../model/time.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { listedErrorsOf } from './clocks.js';

const VALID_SECONDS = 3600;

export function approvalsNeeded({ force }: Policy): number {
  return force.approvals ?? 1;
}

export function lapsesAt({ at }: Approval): Time {
  return after(at, VALID_SECONDS);
}

export function validApprovals(approvals: Approval[], now: Time): Approval[] {
  return approvals.filter((approval) => now < lapsesAt(approval));
}

/** One person counts once, so a second approval replaces the first. */
export function withApproval(approvals: Approval[], added: Approval): Approval[] {
  return [...validApprovals(approvals, added.at).filter(({ identity }) => identity !== added.identity), added];
}

/** How many more people must approve. Where one is enough, a request that was made stands, however old. */
export function approvalsMissing(approvals: Approval[], policy: Policy, now: Time): number {
  const needed = approvalsNeeded(policy);
  return needed > 1 ? Math.max(needed - validApprovals(approvals, now).length, 0) : 0;
}

function isFor({ errors }: Approval, { task, code }: SeenError): boolean {
  return errors.some((error) => error.task === task && error.code === code);
}

/** An approval lapses after an hour, or when the listed errors that it was given for have gone. */
export function lapseApprovals(context: DeletionContext): Proposal[] {
  const { deletion, policy, now } = context;
  const standing = listedErrorsOf(context);
  return deletion.approvals.map((approval) => {
    const hasCause = standing.some((error) => isFor(approval, error));
    const record = (draft: Draft): void => {
      draft.setDeletion({ approvals: deletion.approvals.filter((other) => other !== approval) });
      if (approvalsNeeded(policy) === 1) return;
      const message = `The approval of ${approval.by} has lapsed, because ${hasCause ? 'an hour has passed' : 'its listed error has gone'}.`;
      draft.note({ reason: 'approval_lapsed', message, evidence: { by: approval.by, approvedAt: approval.at } });
    };
    return { at: hasCause ? lapsesAt(approval) : now, record };
  });
}
