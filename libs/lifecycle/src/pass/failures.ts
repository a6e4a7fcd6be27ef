import type { OperationError, StepFailure } from '../model/cluster.js';
import { after, type Time } from '../model/time.js';
import type { Outcome, Step } from '../model/garden-request.js';
import type { Turn } from './turn.js';

/** Short, so that work resumes soon after an outage. The rate limit is what protects the garden. */
const MAX_BACKOFF_SECONDS = 4;
/** A starting API server, among others, answers 403 for a moment. */
const FORBIDDEN_PATIENCE_SECONDS = 30;
const REFUSED_RETRY_SECONDS = 180;

type Failure = Extract<Outcome, { message: string }>;

export function troubleAfter(failure: Failure, before: StepFailure | undefined, now: Time): StepFailure {
  const { kind, message } = failure;
  const { since, attempts } = before?.kind === kind ? before : { since: now, attempts: 0 };
  const lasting = kind === 'invalid' || (kind === 'forbidden' && after(since, FORBIDDEN_PATIENCE_SECONDS) <= now);
  const backoff = lasting ? REFUSED_RETRY_SECONDS : Math.min(0.25 * 2 ** attempts, MAX_BACKOFF_SECONDS);
  const retryAt = after(now, Math.max(backoff, failure.retryAfterSeconds ?? 0));
  return { kind, message, since, attempts: attempts + 1, retryAt, lasting };
}

/** Notes what became of the request that this pass has just made. */
export function noteOutcome(turn: Turn): void {
  if (!turn.circumstances.attempt) return;
  const { action, outcome } = turn.circumstances.attempt;
  const { work } = turn;
  const failed = outcome.kind !== 'done' && outcome.kind !== 'conflict';
  if (failed) {
    work.troubles = { ...work.troubles, [action.step]: troubleAfter(outcome, work.troubles[action.step], turn.now) };
  } else {
    forgetTrouble(turn, action.step);
  }
  const surelyUnapplied = outcome.kind === 'conflict' || (failed && !outcome.mayHaveLanded);
  if (surelyUnapplied && work.intent?.step === action.step) work.intent = null;
}

export function justDid(turn: Turn, step: Step): boolean {
  const { attempt } = turn.circumstances;
  return attempt?.action.step === step && attempt.outcome.kind === 'done';
}

export function forgetTrouble(turn: Turn, step: Step): void {
  const { [step]: _forgotten, ...others } = turn.work.troubles;
  turn.work.troubles = others;
}

/** Hands over a lasting refusal of `step`, for a caller that gives up on it. */
export function takeRefusal(turn: Turn, step: Step): OperationError | null {
  const trouble = turn.work.troubles[step];
  if (!trouble?.lasting) return null;
  forgetTrouble(turn, step);
  return errorOf(trouble);
}

export function errorOf({ kind, message }: StepFailure): OperationError {
  return { code: kind === 'unavailable' ? 'garden_unavailable' : 'garden_refused', message, codes: [] };
}
