// What a deletion takes in before any rule is asked.
import type { Deletion } from '../model/deletion.js';
import type { Step } from '../model/garden-request.js';
import { evidenceOf, summarize } from '../model/observation.js';
import type { Policy } from '../model/policy.js';
import { hasGivenUp, isForced, isGardenerDone, type Shoot, statusIsCurrent } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { recordDeletionStart } from './begin.js';
import { forceModeOf } from './force-checks.js';
import { recordForced, withdrawCommit } from './force.js';
import { trackErrors } from './listed-errors.js';
import { observeRetry } from './retry.js';

/** The garden is deleting this Shoot. `settled` is our write that has just been settled. */
export function observeDeletion(draft: Draft, shoot: Shoot, policy: Policy, settled: Step | null): void {
  const deletion = recordDeletionStart(draft, policy, shoot, settled === 'delete');
  if (isForced(shoot)) recordForced(draft, shoot, deletion);
  observeRetry(draft, shoot, deletion, settled === 'retry');
  observeProgress(draft, shoot, deletion);
  // Other errors can replace the listed one while the last retry runs. Only how that retry ends counts.
  const isLastRetry = deletion.lastRetry?.generation === shoot.metadata.generation - 1 && !hasGivenUp(shoot);
  deletion.errorsSeen = trackErrors(deletion.errorsSeen, shoot, draft.now, isLastRetry);
  if (forceModeOf(draft.cluster, policy) !== 'auto') deletion.lastRetry = null;
  if (isGardenerDone(shoot)) withdrawCommit(draft);
}

function observeProgress(draft: Draft, shoot: Shoot, deletion: Deletion): void {
  const { type, progress = 0 } = shoot.status?.lastOperation ?? {};
  // A retry raises the generation while the attempt before it may still be getting on.
  const isOurAttempt = statusIsCurrent(shoot) || (deletion.retry.kind === 'sent' && deletion.phase.kind === 'graceful');
  if (type !== 'Delete' || !isOurAttempt) return;
  draft.reportProgress(progress);
  if (deletion.sinceRetry && progress > deletion.sinceRetry.progress) {
    deletion.sinceRetry = { progress, progressedAt: draft.now };
  }
}

/** The garden has said that the recorded Shoot is gone. `last` is how it looked then, if the watch saw it go. */
export function observeGone(draft: Draft, policy: Policy, recorded: Shoot, last?: Shoot): void {
  const { cluster, work } = draft;
  const shoot = last ?? recorded;
  cluster.shoot = summarize(shoot);
  const deletion = recordDeletionStart(draft, policy, shoot, work.intent?.step === 'delete');
  // Nobody can tell any more whether our annotation landed. A needless leak report is the smaller harm.
  const mayBeForced = !last && work.intent?.step === 'force';
  if (isForced(shoot) || mayBeForced) recordForced(draft, shoot, deletion);
  work.intent = null;
  withdrawCommit(draft);
  draft.close('deleted', { reason: 'shoot_gone', message: 'The Shoot is gone.', evidence: evidenceOf(shoot) });
}
