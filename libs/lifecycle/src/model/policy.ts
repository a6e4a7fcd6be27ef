import type { ForceCode } from './shoot.js';

export type ForceMode = 'auto' | 'manual' | 'never';

export const DEFAULT_WARN_SECONDS = 86_400;

export interface Policy {
  retentionSeconds: number;
  maxDeletionsPerHour: number;
  overdueSeconds: number;
  /** Release 0.1.0 stored none. */
  warnSeconds?: number;
  grace: { defaultSeconds: number; minSeconds?: number; expression: string };
  retry: { limit: number; afterSeconds: number };
  force: {
    mode: ForceMode;
    adopted: ForceMode;
    settleSeconds: number;
    maxPerHour: number;
    codes: ForceCode[];
    approvals?: number;
  };
  unblock: string[];
  housekeeping: string[];
  holdNameWhileLeaking?: boolean;
}

export type Budget = 'deletions' | 'forces';
export type PauseScope = 'force' | 'deletions' | 'all';

/** A pause that applies to the cluster at hand. */
export interface Pause {
  id: string;
  scope: PauseScope;
  reason: string;
  /** The budget that started it, or null if an admin did. */
  budget: Budget | null;
}

export function budgetLimit(policy: Policy, budget: Budget): number {
  return budget === 'forces' ? policy.force.maxPerHour : policy.maxDeletionsPerHour;
}
