import type { OperationError, StepFailure, Work } from '../model/cluster.js';
import type { Exchange, Outcome, Step } from '../model/garden-request.js';
import { after, type Time } from '../model/time.js';
import type { Draft } from './draft.js';
import { noteRepeat } from './repeats.js';

/** Short, so that work resumes soon after an outage. The rate limit is what protects the garden. */
const MAX_BACKOFF_SECONDS = 4;
/** A starting API server, among others, answers 403 or 500 for a moment. */
const PATIENCE_SECONDS = 30;
const REFUSED_RETRY_SECONDS = 180;

type Failure = Extract<Outcome, { mayHaveLanded: boolean }>;

function failureAfter(step: Step, failure: Failure, before: StepFailure | undefined, now: Time): StepFailure {
  const { kind, message } = failure;
  const isServerError = failure.status === 500 && step !== 'read';
  const isSame = before?.kind === kind && Boolean(before.isServerError) === isServerError;
  const { since, attempts } = isSame ? before : { since: now, attempts: 0 };
  const seconds = (Date.parse(now) - Date.parse(since)) / 1000;
  const lasting = kind === 'invalid' || ((kind === 'forbidden' || isServerError) && seconds >= PATIENCE_SECONDS);
  // A 500 may be an outage after all, so its waits grow slowly.
  const slow = isServerError ? Math.min(seconds / 10, REFUSED_RETRY_SECONDS) : REFUSED_RETRY_SECONDS;
  const backoff = Math.max(Math.min(0.25 * 2 ** attempts, MAX_BACKOFF_SECONDS), lasting ? slow : 0);
  const retryAt = after(now, Math.max(backoff, failure.retryAfterSeconds ?? 0));
  return { kind, message, since, attempts: attempts + 1, retryAt, lasting, isServerError };
}

/** Notes what became of the request that this pass has just made. */
export function noteOutcome(draft: Draft, { action, outcome }: Exchange): void {
  const { work, now } = draft;
  const { step } = action;
  const failed = outcome.kind !== 'done' && outcome.kind !== 'conflict';
  // A 500 for the fence is the refusal of the write behind it, which outlasts the fence when the Shoot changes.
  // A 403 or 422 stays the fence's own: as the write's, it would roll back a request that may have landed.
  const owner = step === 'fence' && failed && outcome.status === 500 && work.intent ? work.intent.step : step;
  setFailure(draft, owner, failed ? failureAfter(owner, outcome, work.failures[owner], now) : null);
  if (!failed) noteRepeat(draft, action, outcome.kind === 'conflict' ? outcome.message : null);
  const surelyUnapplied = outcome.kind === 'conflict' || (failed && !outcome.mayHaveLanded);
  if (surelyUnapplied && work.intent?.step === step) work.intent = null;
}

export function justDid({ attempt }: { attempt?: Exchange }, step: Step): boolean {
  return attempt?.action.step === step && attempt.outcome.kind === 'done';
}

export function setFailure(draft: Draft, step: Step, failure: StepFailure | null): void {
  const { [step]: _replaced, ...others } = draft.work.failures;
  draft.work.failures = failure ? { ...draft.work.failures, [step]: failure } : others;
}

/** A refusal of `step` for which its request is given up. A 500 never is one, since the write may have landed. */
export function refusalOf({ failures }: Work, step: Step): OperationError | null {
  const failure = failures[step];
  return failure?.lasting && !failure.isServerError ? errorOf(failure) : null;
}

export function errorOf({ kind, message, lasting }: StepFailure): OperationError {
  return { code: kind === 'unavailable' && !lasting ? 'garden_unavailable' : 'garden_refused', message, codes: [] };
}
