import { GARDEN, SHOOTKEEPER } from '../model/cluster.js';
import type { Deletion, ForceRequest } from '../model/deletion.js';
import { boundPatch } from '../model/garden-request.js';
import { evidenceOf } from '../model/observation.js';
import { FORCE_CONFIRMATION, type Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { approvalsMissing, lapseApprovals } from './approvals.js';
import { adminForceRefusal, type CheckName, failedChecks, forceChecks } from './force-checks.js';
import { isGoingOut, planForce } from './force-plan.js';
import { provenErrors } from './listed-errors.js';

/** Ladder step 7. */
export function force(context: DeletionContext): Proposal[] {
  return [...lapseApprovals(context), forceStep(context)];
}

function forceStep(context: DeletionContext): Proposal {
  const { cluster, deletion, shoot } = context;
  const { request, kind } = deletion.force;
  const plan = planForce(context);
  // While the annotation may still land, the decision behind it stands.
  if (cluster.work.intent?.step !== 'force') {
    // An admin's force was accepted on the Shoot as last recorded, and lapses with its cause.
    const refusal = request && (adminForceRefusal(context) ?? lacksApprovals(context));
    if (refusal) return { record: (draft) => lapse(draft, deletion, request, refusal) };
    if (kind === 'committed' && !(plan?.due === 'force' && isGoingOut(plan, context))) {
      return { record: (draft) => withdrawCommit(draft, failedChecks(forceChecks(context))) };
    }
  }
  if (plan?.due !== 'force') return plan ? { announce: 'force', at: plan.at, waitsFor: plan.waitsFor } : {};
  return {
    announce: 'force',
    at: plan.at,
    brake: request ? 'none' : 'force',
    request: boundPatch('force', shoot, { annotations: { [FORCE_CONFIRMATION]: 'true' } }),
    needsFreshShoot: true,
    fenced: true,
    record: (draft) => commitToForce(draft, context),
  };
}

type Cause = { name: string; detail: string };

function lacksApprovals({ deletion, policy, now }: DeletionContext): Cause | undefined {
  if (approvalsMissing(deletion.approvals, policy, now) === 0) return undefined;
  return { name: 'approvals', detail: 'The force does not have all the approvals that the policy asks for.' };
}

function lapse(draft: Draft, { force }: Deletion, { by }: ForceRequest, { name, detail }: Cause): void {
  draft.note({
    reason: 'force_request_lapsed',
    message: `The force that ${by} asked for is no longer allowed. ${detail}`,
    evidence: { check: name },
  });
  draft.setDeletion({ force: force.kind === 'committed' ? { ...force, request: undefined } : { kind: 'none' } });
}

function commitToForce(draft: Draft, context: DeletionContext): void {
  const { deletion, policy, shoot } = context;
  const { request, commit: earlier } = deletion.force;
  const errors = provenErrors(deletion.errorsSeen, policy.force.codes, shoot);
  const evidence = {
    ...evidenceOf(shoot),
    codes: [...new Set(errors.map(({ code }) => code))],
    errorsSeen: errors,
    checks: forceChecks(context).map((check) => ({ ...check })),
    ...(request && { reason: request.reason, approvedBy: deletion.approvals.map(({ by }) => by) }),
  };
  const by = request?.by ?? SHOOTKEEPER;
  const counted = !request;
  if (counted && !earlier?.counted) draft.effect({ type: 'spend', budget: 'forces' });
  if (!counted && earlier?.counted) draft.effect({ type: 'refund', budget: 'forces' });
  draft.setDeletion({ force: { kind: 'committed', request, commit: { by, counted, evidence } } });
  if (earlier?.by === by) return;
  const message = `About to force, on ${evidence.codes.join(', ')}.`;
  draft.note({ reason: 'force_committed', message, actor: by, evidence });
}

/** Gives up a commitment whose annotation is known not to have landed. */
export function withdrawCommit(draft: Draft, failed: CheckName[] = []): void {
  const force = draft.cluster.deletion?.force;
  if (force?.kind !== 'committed' || draft.work.intent?.step === 'force') return;
  const { request, commit } = force;
  if (commit.counted) draft.effect({ type: 'refund', budget: 'forces' });
  draft.setDeletion({ force: request ? { kind: 'requested', request } : { kind: 'none' } });
  const message = 'The force annotation was not set, and the conditions for force are no longer met.';
  draft.note({ reason: 'force_withdrawn', message, evidence: { failedChecks: failed } });
}

/** Records the force annotation on the Shoot, whoever set it. */
export function recordForced(draft: Draft, shoot: Shoot, { phase, force }: Deletion): void {
  if (phase.kind !== 'graceful') return;
  const { commit } = force;
  const leak = 'What is left in the cloud account stays there; see the leak report.';
  const ours = commit?.counted ? 'listed_error_persisted' : 'forced_by_admin';
  const entry = {
    reason: commit ? ours : 'forced_outside',
    message: `${commit ? 'The force annotation is set.' : 'Someone else set the force annotation.'} ${leak}`,
    actor: commit?.by ?? GARDEN,
    evidence: commit?.evidence ?? evidenceOf(shoot),
  };
  draft.enter({ kind: 'forced', startedAt: phase.startedAt, forcedAt: draft.now }, entry);
  draft.setDeletion({ force: { kind: 'none' } });
  draft.restartProgress();
  draft.effect({ type: 'reportLeak', cause: 'forced' });
}
