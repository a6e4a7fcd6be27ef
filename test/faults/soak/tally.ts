import { findViolations, type Evidence, type Violation } from '../../support/witness.js';
import { isForce } from '../../support/witness/evidence.js';
import type { Outcome } from './run.js';

export type Tally = Record<string, string[]>;

/** What went wrong, by the row of the table that it counts in. */
export function tallyOf(evidence: Evidence, outcome: Pick<Outcome, 'lost' | 'errors' | 'namesToForce'>): Tally {
  const unclaimed = findViolations(evidence);
  const claim = (...checks: Violation['check'][]) =>
    unclaimed
      .filter(({ check }) => checks.includes(check))
      .map((violation) => unclaimed.splice(unclaimed.indexOf(violation), 1)[0].detail);
  const uncalledFor = evidence.writes
    .filter((write) => isForce(write) && write.accepted && !outcome.namesToForce.includes(write.before.metadata.name))
    .map(({ shoot }) => `${shoot} was forced, though its deletion would have ended without`);

  // Every life ends in a deletion, so any Shoot at all was left behind, whatever its cluster says.
  claim('shootsLeftBehind');
  const left = evidence.shoots.map(({ metadata }) => `the Shoot ${metadata.name} is still there`);
  return {
    'Accepted requests lost': outcome.lost,
    'Shoots left behind': left,
    'Shoots made twice': claim('shootsMadeTwice'),
    'Forces without cause': [...claim('forcesWithoutCause', 'forcesTooEarly'), ...uncalledFor],
    'Gaps in history': claim('gapsInHistory'),
    'Other faults': [...unclaimed.map(({ detail }) => detail), ...outcome.errors],
  };
}

export const isClean = (tally: Tally) => Object.values(tally).every((findings) => findings.length === 0);
