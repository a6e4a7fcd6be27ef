import type { Advice, Condition } from '../model/attention.js';
import type { Cluster } from '../model/cluster.js';
import type { Deletion } from '../model/deletion.js';
import type { Pause, PauseScope } from '../model/policy.js';
import type { Draft } from './draft.js';

/** `remedy` is a retry or a Cleaner: it helps a deletion end, and only a hold or a full pause stops it. */
export type StepKind = 'remedy' | 'expiry' | 'deletion' | 'force';

const STOPPED_BY: Record<StepKind, PauseScope[]> = {
  remedy: ['all'],
  expiry: ['all', 'deletions'],
  deletion: ['all', 'deletions'],
  force: ['all', 'deletions', 'force'],
};

export const RESUME: Advice = { action: 'resume', detail: 'End the hold with resume, so that the next step is sent.' };

export function liftPause({ id, reason }: Pause): Advice {
  return { action: 'lift_pause', pauseId: id, detail: `Lift the pause (${reason}), so that the waiting steps go on.` };
}

export function pausesOver(kind: StepKind, pauses: Pause[], deletion: Deletion | null): Pause[] {
  // The budget let a counted deletion through, so the pause that the budget started later is not about it.
  const exempt = (pause: Pause): boolean => pause.budget === 'deletions' && deletion?.counted === true;
  return pauses.filter((pause) => STOPPED_BY[kind].includes(pause.scope) && !exempt(pause));
}

export function pauseOver(kind: StepKind, pauses: Pause[], deletion: Deletion | null): Pause | undefined {
  return pausesOver(kind, pauses, deletion)[0];
}

export function pausedCondition(pause: Pause): Condition {
  const summary = `The next step waits for a pause (${pause.reason}).`;
  return { reason: 'paused', summary, actions: [liftPause(pause)], evidence: { pauseId: pause.id } };
}

/** The hold or pause that stops this kind of step. An expiry begins under a hold, and its deletion then waits. */
export function brakeOn(kind: StepKind, { cluster, pauses }: { cluster: Cluster; pauses: Pause[] }): Condition | null {
  if (cluster.hold && kind !== 'expiry') {
    return { reason: 'on_hold', summary: 'The next step waits for a hold on this cluster.', actions: [RESUME] };
  }
  const pause = pauseOver(kind, pauses, cluster.deletion);
  return pause ? pausedCondition(pause) : null;
}

/** A deletion counts once, at its first write. If the budget is spent, the store refuses the whole change. */
export function countDeletion(draft: Draft): void {
  if (!draft.cluster.deletion?.counted) draft.effect({ type: 'spend', budget: 'deletions' });
  draft.setDeletion({ counted: true });
  draft.reportProgress(0);
}
