import { type Deletion, GARDEN, SHOOTKEEPER } from '../model/cluster.js';
import type { Draft } from '../pass/draft.js';
import { evidenceOf } from '../model/observation.js';
import { boundPatch } from '../model/garden-request.js';
import type { Turn } from '../pass/turn.js';
import { FORCE_CONFIRMATION, type Shoot } from '../model/shoot.js';
import { isBraked } from '../pass/brakes.js';
import { adminForceObstacle, type Check, type CheckName, failedChecks, forceChecks } from './force-checks.js';
import { provenErrors, standingErrors } from './listed-errors.js';
import { sendDeletionRetry } from './retry.js';
import { isUnblocking } from './unblock.js';

/** Ladder step 7. `fresh` says whether the garden gave us this Shoot just now. */
export function considerForce(turn: Turn, shoot: Shoot, deletion: Deletion, fresh: boolean): void {
  const { cluster, policy, now, circumstances } = turn;
  const checks = forceChecks({ cluster, shoot, policy, pauses: circumstances.pauses, now });
  const failed = failedChecks(checks);
  if (failed.includes('mode_auto')) deletion.lastRetry = null;

  const byAdmin = reviewAdminRequest(turn, deletion, checks);
  if (!byAdmin) {
    const waitsAreOver = failed.every((name) => name === 'no_hold' || name === 'no_pause' || name === 'last_retry');
    const due = waitsAreOver && !isBraked(turn, 'force') && !isUnblocking(turn) && !turn.work.retryRequested;
    if (due && failed.length > 0) sendDeletionRetry(turn, shoot, deletion, 'last');
    if (!due || failed.length > 0) return withdrawCommit(turn, deletion, failed);
  }
  if (!turn.may('force', { despitePause: byAdmin })) return;
  if (!fresh) return turn.read();
  commitToForce(turn, shoot, deletion, checks);
  turn.commit('force', shoot, boundPatch(shoot, { annotations: { [FORCE_CONFIRMATION]: 'true' } }));
}

/** Whether an admin's force can go ahead. It was accepted on the Shoot as last recorded, and lapses with its cause. */
function reviewAdminRequest(turn: Turn, deletion: Deletion, checks: Check[]): boolean {
  if (!deletion.forceRequest) return false;
  const obstacle = adminForceObstacle(checks);
  if (!obstacle) return true;
  const retryUnderWay =
    obstacle.name === 'listed_error' &&
    deletion.gaveUpAt === null &&
    standingErrors(deletion.errorsSeen, turn.policy.force.codes).length > 0;
  if (retryUnderWay || turn.work.intent?.step === 'force') return false;
  turn.note({
    reason: 'force_request_lapsed',
    message: `The force that ${deletion.forceRequest.by} asked for is no longer allowed. ${obstacle.detail}`,
    evidence: { check: obstacle.name },
  });
  deletion.forceRequest = null;
  return false;
}

function commitToForce(turn: Turn, shoot: Shoot, deletion: Deletion, checks: Check[]): void {
  const { forceRequest, forceCommit } = deletion;
  const errors = provenErrors(deletion.errorsSeen, turn.policy.force.codes, shoot);
  const evidence = {
    ...evidenceOf(shoot),
    codes: [...new Set(errors.map(({ code }) => code))],
    errorsSeen: errors,
    checks: checks.map((check) => ({ ...check })),
    ...(forceRequest && { reason: forceRequest.reason }),
  };
  const by = forceRequest?.by ?? SHOOTKEEPER;
  const counted = forceRequest === null;
  if (counted && !forceCommit?.counted) turn.effect({ type: 'spend', budget: 'forces' });
  if (!counted && forceCommit?.counted) turn.effect({ type: 'refund', budget: 'forces' });
  deletion.forceCommit = { by, counted, evidence };
  if (forceCommit?.by === by) return;
  turn.note({
    reason: 'force_committed',
    message: `About to force, on ${evidence.codes.join(', ')}.`,
    actor: by,
    evidence,
  });
}

/** Gives up a commitment whose annotation is known not to have landed. */
export function withdrawCommit(draft: Draft, deletion: Deletion, failed: CheckName[] = []): void {
  if (!deletion.forceCommit || draft.work.intent?.step === 'force') return;
  if (deletion.forceCommit.counted) draft.effect({ type: 'refund', budget: 'forces' });
  deletion.forceCommit = null;
  draft.note({
    reason: 'force_withdrawn',
    message: 'The force annotation was not set, and force is no longer called for.',
    evidence: { failedChecks: failed },
  });
}

/** Records the force annotation on the Shoot, whoever set it. */
export function recordForced(draft: Draft, shoot: Shoot, deletion: Deletion): void {
  if (deletion.forcedAt) return;
  const commit = deletion.forceCommit;
  const leak = 'What is left in the cloud account stays there; see the leak report.';
  const ours = commit?.counted ? 'listed_error_persisted' : 'forced_by_admin';
  draft.move('force_deleting', {
    reason: commit ? ours : 'forced_outside',
    message: `${commit ? 'The force annotation is set.' : 'Someone else set the force annotation.'} ${leak}`,
    actor: commit?.by ?? GARDEN,
    evidence: commit?.evidence ?? evidenceOf(shoot),
  });
  Object.assign(deletion, { forcedAt: draft.now, forceCommit: null, forceRequest: null });
  draft.restartProgress();
  draft.effect({ type: 'reportLeak', cause: 'forced' });
}
