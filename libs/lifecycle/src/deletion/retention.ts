import { FIX_AND_RETRY } from '../model/attention.js';
import { GARDEN } from '../model/cluster.js';
import { boundPatch } from '../model/garden-request.js';
import { complaintOf, evidenceOf, staysAsleep } from '../model/observation.js';
import { errorsOf, hasFinallyFailed, hasSucceeded, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { after } from '../model/time.js';
import { countDeletion } from '../pass/brakes.js';
import type { Draft } from '../pass/draft.js';
import type { DeletionContext, Proposal } from '../pass/rule.js';
import { retryRequest } from '../provisioning/changes.js';
import { rememberHibernation } from '../provisioning/undo.js';
import { afterInventory, inventory } from './inventory.js';

/** Ladder step 2: keeps the cluster hibernated until `purgeAt`. */
export function retention(context: DeletionContext): Proposal[] {
  const { deletion, shoot, now } = context;
  const record = (draft: Draft): void => {
    draft.enter({ kind: 'unsent' }, { reason: 'retention_over', message: `Retention ended at ${deletion.purgeAt}.` });
    draft.restartProgress();
  };
  const purge: Proposal = { announce: 'delete', at: deletion.purgeAt ?? now, brake: 'deletion', record };
  return [purge, ...(staysAsleep(shoot.spec.hibernation) ? awaitHibernation(context) : hibernate(context))];
}

function hibernate(context: DeletionContext): Proposal[] {
  const { cluster, shoot, deletion, policy, now } = context;
  if (deletion.phase.kind === 'retained') return [{ record: (draft) => recordWoken(draft, shoot) }];
  const failure = cluster.work.failures.retire;
  const request = boundPatch('retire', shoot, { spec: { hibernation: { enabled: true, schedules: null } } });
  const record = (draft: Draft): void => {
    countDeletion(draft);
    rememberHibernation(draft, shoot);
  };
  const announce = deletion.purgeAt && deletion.purgeAt > now ? 'hibernate' : undefined;
  const failing = failure && notHibernated(context, failure.message, failure.lasting ? 0 : policy.overdueSeconds);
  const write: Proposal = { request, record, fenced: true, announce, brake: 'deletion' };
  return [...afterInventory(context, write), ...(failing ? [failing] : [])];
}

function recordWoken(draft: Draft, shoot: Shoot): void {
  const message = 'Someone woke the cluster, or scheduled it to wake, during retention. It is hibernated again.';
  const entry = { reason: 'woken_during_retention', message, actor: GARDEN, evidence: evidenceOf(shoot) };
  draft.enter({ kind: 'retiring' }, entry);
  draft.restartProgress();
}

function awaitHibernation(context: DeletionContext): Proposal[] {
  const { cluster, shoot, deletion, policy } = context;
  // Even if it was asleep all along: should someone wake it now, that is not what a restore brings back.
  if (cluster.work.undo?.hibernation === undefined) return [{ record: (draft) => rememberHibernation(draft, shoot) }];
  const retry: Proposal[] = cluster.work.retryRequested ? [{ ...retryRequest(shoot), brake: 'remedy' }] : [];
  if (deletion.phase.kind === 'retained') return retry;
  if (shoot.status?.hibernated && hasSucceeded(shoot)) {
    const message = `The cluster is hibernated, and can be restored until ${deletion.purgeAt}.`;
    const entry = { reason: 'retained', message, evidence: evidenceOf(shoot) };
    return [{ record: (draft) => draft.enter({ kind: 'retained' }, entry) }];
  }
  // Gardener gets past most errors by itself, and a person who was called stays needed through its retries.
  const hasFailed = hasFinallyFailed(shoot) || cluster.attention?.reason === 'hibernation_failed';
  const hasErrors = statusIsCurrent(shoot) && errorsOf(shoot).length > 0;
  const patience = Math.min(hasErrors ? 2 * policy.force.settleSeconds : Infinity, policy.overdueSeconds);
  return [...inventory(context), ...retry, notHibernated(context, complaintOf(shoot), hasFailed ? 0 : patience)];
}

function notHibernated(context: DeletionContext, report: string, patienceSeconds: number): Proposal {
  const { cluster, shoot, deletion, now } = context;
  const from = patienceSeconds > 0 ? after(cluster.operation?.progressedAt ?? now, patienceSeconds) : now;
  const summary = `The cluster is not hibernated, so it still runs and costs money. It can be restored until ${deletion.purgeAt} all the same.`;
  const actions = [FIX_AND_RETRY, { action: 'purge', detail: 'To delete the cluster now, purge it.' }];
  return { condition: { reason: 'hibernation_failed', from, summary, report, actions, evidence: evidenceOf(shoot) } };
}
