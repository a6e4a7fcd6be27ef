// Judges a run by what the garden saw. It shares no code with the product's rules, so a fault in them cannot hide here.
import type { Evidence } from './witness/evidence.js';
import { forcesTooEarly, forcesWithoutCause } from './witness/force.js';
import { gapsInHistory } from './witness/history.js';
import { shootsLeftBehind, shootsMadeTwice } from './witness/one-shoot.js';
import { unboundWrites, writesToOthersShoots } from './witness/ownership.js';
import { leakedSecrets } from './witness/secrets.js';

export type { Evidence, Write } from './witness/evidence.js';

const checks = {
  forcesWithoutCause,
  forcesTooEarly,
  writesToOthersShoots,
  unboundWrites,
  shootsMadeTwice,
  shootsLeftBehind,
  leakedSecrets,
  gapsInHistory,
};

export interface Violation {
  check: keyof typeof checks;
  detail: string;
}

export function findViolations(evidence: Evidence): Violation[] {
  return Object.entries(checks).flatMap(([check, find]) =>
    find(evidence).map((detail) => ({ check: check as Violation['check'], detail })),
  );
}

export function assertNoViolations(evidence: Evidence) {
  const lines = findViolations(evidence).map(({ check, detail }) => `- ${check}: ${detail}`);
  if (lines.length > 0) throw new Error(['The witness saw invariants broken:', ...lines].join('\n'));
}
