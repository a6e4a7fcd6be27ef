import type { Deletion } from '../model/cluster.js';
import { pauseAdvice, type Turn } from './turn.js';
import type { Pause, PauseScope } from '../model/policy.js';

/** `remedy` is a retry or a Cleaner: it helps a deletion end, and only a hold or a full pause stops it. */
export type StepKind = 'remedy' | 'deletion' | 'force';

const STOPPED_BY: Record<StepKind, PauseScope[]> = {
  remedy: ['all'],
  deletion: ['all', 'deletions'],
  force: ['all', 'deletions', 'force'],
};

export const HOLD_ADVICE = 'The next step waits for a hold on this cluster. Escalate with resume to let it go on.';

export function pauseOver(kind: StepKind, pauses: Pause[], deletion: Deletion | null): Pause | undefined {
  // The budget let a counted deletion through, so the pause that the budget started later is not about it.
  const exempt = (pause: Pause): boolean => pause.budget === 'deletions' && deletion?.counted === true;
  return pauses.find((pause) => STOPPED_BY[kind].includes(pause.scope) && !exempt(pause));
}

/** Whether a hold or pause stops a step that is otherwise due. If so, a person is needed. */
export function isBraked(turn: Turn, kind: StepKind): boolean {
  const { deletion } = turn.cluster;
  const pause = pauseOver(kind, turn.circumstances.pauses, deletion);
  if (deletion?.hold) turn.concern('on_hold', HOLD_ADVICE);
  else if (pause) turn.concern('paused', pauseAdvice(pause), { pauseId: pause.id });
  return Boolean(deletion?.hold || pause);
}

/** A deletion counts once, at its first write. If the budget is spent, the store refuses the whole change. */
export function countDeletion(turn: Turn, deletion: Deletion): void {
  if (!deletion.counted) turn.effect({ type: 'spend', budget: 'deletions' });
  deletion.counted = true;
}
