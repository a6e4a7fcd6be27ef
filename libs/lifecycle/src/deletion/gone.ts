import { evidenceOf, summarize } from '../model/observation.js';
import type { Turn } from '../pass/turn.js';
import { isForced, type Shoot } from '../model/shoot.js';
import { recordDeletionStart } from './begin.js';
import { recordForced, withdrawCommit } from './force.js';

/** The garden has said that the recorded Shoot is gone. `last` is how it looked then, if the watch saw it go. */
export function recordGone(turn: Turn, last?: Shoot): void {
  const { cluster, work } = turn;
  const shoot = last ?? cluster.shoot;
  if (!shoot) return;
  cluster.shoot = summarize(shoot);
  const deletion = recordDeletionStart(turn, turn.policy, shoot, work.intent?.step === 'delete');
  // Nobody can tell any more whether our annotation landed. A needless leak report is the smaller harm.
  const mayBeForced = !last && work.intent?.step === 'force';
  if (isForced(shoot) || mayBeForced) recordForced(turn, shoot, deletion);
  work.intent = null;
  withdrawCommit(turn, deletion);
  turn.close('deleted', { reason: 'shoot_gone', message: 'The Shoot is gone.', evidence: evidenceOf(shoot) });
}
