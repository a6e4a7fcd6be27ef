import type { JsonObject } from './json.js';
import type { PauseScope } from './policy.js';
import type { Time } from './time.js';

/** How far a deletion has got. `startedAt` is when the garden accepted the deletion. */
export type Phase =
  | { kind: 'retiring' | 'retained' | 'unsent' }
  | { kind: 'graceful'; startedAt: Time }
  | { kind: 'forced'; startedAt: Time; forcedAt: Time };

export type RetryKind = 'scheduled' | 'last' | 'admin';
/** `generation` is the Shoot's before the retry, which raises it. `brakedAt` is the cluster's when it was sent. */
export type SentRetry = {
  kind: RetryKind;
  generation: number;
  sentAt: Time;
  brakedAt: Time | null;
  /** Of a last retry: whether it is the first or the second. */
  number?: number;
};

/** `gaveUpAt` is since when Gardener has been seen resting in `Failed`. A sent retry has not been observed by it yet. */
export type Retry =
  { kind: 'none' } | { kind: 'waiting'; gaveUpAt: Time } | { kind: 'sent'; gaveUpAt: Time | null; sent: SentRetry };

export type ForceRequest = { by: string; reason: string };
export type ForceCommit = { by: string; counted: boolean; evidence: JsonObject };

/** A force is committed from before its annotation is sent until that is seen on the Shoot, which ends the phase. */
export type Force =
  | { kind: 'none'; request?: never; commit?: never }
  | { kind: 'requested'; request: ForceRequest; commit?: never }
  | { kind: 'committed'; request?: ForceRequest; commit: ForceCommit };

/** A listed error of this deletion, with when it was first seen: Gardener restamps its own time on each attempt. */
export type SeenError = { task: string; code: string; since: Time; mayPass?: true };

/** One person's request to force. `errors` are the listed errors that stood then. */
export type Approval = { by: string; identity: string; reason: string; at: Time; errors: SeenError[] };

/** Something other than time that a step waits for. */
export type Wait = {
  type: 'hold' | 'pause' | 'gardener' | 'cleaners' | 'garden';
  message: string;
  pauseId?: string;
  scope?: PauseScope;
};

export interface NextStep {
  action: 'hibernate' | 'delete' | 'retry' | 'unblock' | 'force';
  /** The earliest time, if it has one. */
  at: Time | null;
  /** Holds and pauses are not stored here. */
  waitsFor?: Wait[];
}

export interface Deletion {
  requestedAt: Time;
  requestedBy: string;
  purgeAt: Time | null;
  gracePeriodSeconds: number | null;
  phase: Phase;
  retry: Retry;
  force: Force;
  approvals: Approval[];
  nextStep: NextStep | null;
  /** Whether it has been counted against the hourly budget. */
  counted: boolean;
  inventory: 'no' | 'failed' | 'given_up' | 'yes';
  /** The grace annotations would not stay on the Shoot, so they are not written any more. */
  skipsGraceAnnotations: boolean;
  errorsSeen: SeenError[];
  /** The retries that Gardener has observed: all, the scheduled ones, and the last one before force. */
  retries: number;
  scheduledRetries: number;
  lastRetry: SentRetry | null;
  /** The highest progress since the latest retry, which can be below the operation's, and when Gardener last got on. */
  sinceRetry: { progress: number; progressedAt: Time } | null;
  unblocked: ('cleanup_failed' | 'grace_over' | 'admin')[];
  finalizersToRemove: string[];
}

export function stateOfPhase({ kind }: Phase): 'retiring' | 'retained' | 'deleting' | 'force_deleting' {
  if (kind === 'retiring' || kind === 'retained') return kind;
  return kind === 'forced' ? 'force_deleting' : 'deleting';
}

export function isInRetention(deletion: Deletion | null): boolean {
  return deletion?.phase.kind === 'retiring' || deletion?.phase.kind === 'retained';
}

export function startOf(deletion: Deletion | null): Time | null {
  return deletion && 'startedAt' in deletion.phase ? deletion.phase.startedAt : null;
}

export function forcedAtOf({ phase }: Deletion): Time | null {
  return phase.kind === 'forced' ? phase.forcedAt : null;
}
