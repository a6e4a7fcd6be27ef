import type { JsonObject } from './json.js';
import type { Time } from './time.js';

/** In order of precedence: a cluster shows the first that applies. */
export const ATTENTION_REASONS = [
  'foreign_finalizer',
  'force_failed',
  'garden_refused',
  'on_hold',
  'paused',
  'no_progress',
  'hibernation_failed',
  'no_listed_error',
  'force_disabled',
  'approval_needed',
  'deletion_failing',
  'operation_failed',
  'overdue',
  'expiry_blocked',
  'drift',
] as const;
export type AttentionReason = (typeof ATTENTION_REASONS)[number];

/** Something that a person can do. `action` is its name in `allowedActions`, and `detail` names no tool. */
export type Advice = { action: string; detail: string; finalizer?: string; pauseId?: string };

export const FIX_AND_RETRY: Advice = { action: 'retry', detail: 'Fix the cause, then retry.' };

/** A reason to ask for a person. `report` is what the garden said, apart from our own words in `summary`. */
export interface Condition {
  reason: AttentionReason;
  summary: string;
  report?: string | null;
  /** Those that the cluster does not allow are left out later. */
  actions?: Advice[];
  evidence?: JsonObject;
  /** It applies from this time on. */
  from?: Time;
}

export interface Attention {
  reason: AttentionReason;
  since: Time;
  summary: string;
  report: string | null;
  actions: Advice[];
}

/** The whole of an attention as one text. */
export function adviceOf({ summary, actions, report }: Attention): string {
  const steps = actions.map(({ detail, pauseId }) => (pauseId ? `${detail} Its id is ${pauseId}.` : detail));
  return [summary, ...steps, ...(report ? [`Gardener says: ${report}`] : [])].join(' ');
}
