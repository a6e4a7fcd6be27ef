import { type Deletion, GARDEN } from '../model/cluster.js';
import { complaintOf, evidenceOf, staysAsleep } from '../model/observation.js';
import { boundPatch } from '../model/garden-request.js';
import { excuseHealthCheck, sendRetry } from '../provisioning/changes.js';
import type { Turn } from '../pass/turn.js';
import { rememberHibernation } from '../provisioning/undo.js';
import { errorsOf, hasGivenUp, hasSucceeded, type Shoot, statusIsCurrent } from '../model/shoot.js';
import { after } from '../model/time.js';
import { countDeletion, isBraked } from '../pass/brakes.js';
import { takeStock } from './inventory.js';

/** Ladder step 2: keeps the cluster hibernated until `purgeAt`. Says whether it is still being kept. */
export function retain(turn: Turn, shoot: Shoot, deletion: Deletion): boolean {
  const { cluster } = turn;
  if (deletion.purgeAt === null || cluster.state === 'deleting') return false;
  const over = turn.reached(deletion.purgeAt);
  if (over && !isBraked(turn, 'deletion')) {
    turn.move('deleting', { reason: 'retention_over', message: `Retention ended at ${deletion.purgeAt}.` });
    turn.restartProgress();
    return false;
  }
  turn.reportProgress(0);
  deletion.nextStep = { action: 'delete', at: deletion.purgeAt };
  if (staysAsleep(shoot.spec.hibernation)) awaitHibernation(turn, shoot, deletion);
  else hibernate(turn, shoot, deletion);
  return true;
}

function hibernate(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  if (turn.cluster.state === 'retained') {
    const message = 'Someone woke the cluster, or scheduled it to wake, during retention. It is hibernated again.';
    turn.move('retiring', { reason: 'woken_during_retention', message, actor: GARDEN, evidence: evidenceOf(shoot) });
    turn.restartProgress();
  }
  deletion.nextStep = { action: 'hibernate', at: null };
  if (isBraked(turn, 'deletion')) return;
  excuseHealthCheck(turn, shoot, 'retire');
  const trouble = turn.work.troubles.retire;
  if (trouble && (trouble.lasting || isOverdue(turn))) reportNotHibernated(turn, shoot, deletion, trouble.message);
  takeStock(turn, shoot, deletion);
  if (!turn.may('retire')) return;
  countDeletion(turn, deletion);
  rememberHibernation(turn, shoot);
  turn.commit('retire', shoot, boundPatch(shoot, { spec: { hibernation: { enabled: true, schedules: null } } }));
}

function awaitHibernation(turn: Turn, shoot: Shoot, deletion: Deletion): void {
  const { cluster } = turn;
  // Even if it was asleep all along: should someone wake it now, that is not what a restore brings back.
  rememberHibernation(turn, shoot);
  if (turn.work.retryRequested && !isBraked(turn, 'remedy')) sendRetry(turn, shoot);
  if (cluster.state === 'retained') return;
  if (shoot.status?.hibernated && hasSucceeded(shoot)) {
    const message = `The cluster is hibernated, and can be restored until ${deletion.purgeAt}.`;
    return turn.move('retained', { reason: 'retained', message, evidence: evidenceOf(shoot) });
  }
  const failing = hasGivenUp(shoot) || (statusIsCurrent(shoot) && errorsOf(shoot).length > 0);
  if (failing || isOverdue(turn)) reportNotHibernated(turn, shoot, deletion, complaintOf(shoot));
}

function isOverdue(turn: Turn): boolean {
  return turn.operation !== null && turn.reached(after(turn.operation.progressedAt, turn.policy.overdueSeconds));
}

function reportNotHibernated(turn: Turn, shoot: Shoot, { purgeAt }: Deletion, cause: string): void {
  turn.concern(
    'hibernation_failed',
    `The cluster is not hibernated, so it still runs and costs money: ${cause} It can be restored until ${purgeAt} ` +
      'all the same. Fix the cause and escalate with retry, or with purge to delete it now.',
    evidenceOf(shoot),
  );
}
