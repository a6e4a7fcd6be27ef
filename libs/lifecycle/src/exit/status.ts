import type { Condition } from '../model/attention.js';
import { type Cluster, isClosed, type Repeat, type StepFailure } from '../model/cluster.js';
import { isInRetention } from '../model/deletion.js';
import type { Step } from '../model/garden-request.js';
import type { ObservedShoot } from '../model/observation.js';
import { after, latest, type Time } from '../model/time.js';
import type { Draft } from '../pass/draft.js';
import { errorOf } from '../pass/failures.js';
import { answerOf, forgottenAt, isStuck, settledRepeat } from '../pass/repeats.js';
import type { ReconcileContext } from '../pass/rule.js';
import { hasUnsentChanges } from '../provisioning/changes.js';
import { followGardener, operationFailed } from '../provisioning/running.js';
import { setAttention } from './attention.js';
import type { Choice } from './choose.js';

const RETRY_NOW = { action: 'retry', detail: 'Once the cause is fixed, a retry sends it at once.' };

/** Derives the state, the operation's error, the next step and attention. Returns when the next pass is due. */
export function setStatus(
  draft: Draft,
  context: ReconcileContext,
  choice: Choice,
  observed: ObservedShoot,
): Time | null {
  const { cluster, work, now } = draft;
  // With no Shoot to judge, each step keeps its backoff, and whatever needed a person still does.
  const isJudged = observed.kind !== 'unknown';
  if (isJudged) forgetUnwanted(draft, choice.wanted);
  if (isJudged) draft.setDeletion({ nextStep: choice.nextStep });
  const failures = Object.entries(work.failures) as [Step, StepFailure][];
  const stuck = repeatsOf(draft).filter(([, repeat]) => isStuck(repeat, now));
  if (draft.operation) draft.operation.error = failures[0] ? errorOf(failures[0][1]) : null;
  if (isJudged && isInRetention(cluster.deletion)) draft.reportProgress(0);
  const isRunning = !cluster.deletion && !isClosed(cluster);
  if (context.shoot && isRunning && !hasUnsentChanges(work)) followGardener(draft, context.shoot);

  const conditions = [
    ...choice.conditions,
    ...failures.flatMap((failure) => gardenRefused(failure, cluster)),
    ...stuck.map(noProgress),
    ...operationFailed(cluster),
    ...overdue(draft, context),
    ...(!isJudged && cluster.attention ? [cluster.attention] : []),
  ];
  const step = choice.taken?.request?.step;
  const isFirstTry = step !== undefined && !work.failures[step] && !work.repeats[step];
  setAttention(draft, context, conditions, isFirstTry);

  const starts = conditions.map((condition) => ('from' in condition ? condition.from : undefined));
  const times = [...choice.wakeTimes, ...starts, ...stuck.map(([, repeat]) => forgottenAt(repeat))];
  return times.filter((time) => time && time > now).sort()[0] ?? null;
}

function repeatsOf({ work }: Draft): [Step, Repeat][] {
  return Object.entries(work.repeats).filter(([, repeat]) => repeat) as [Step, Repeat][];
}

function forgetUnwanted(draft: Draft, wanted: Set<Step>): void {
  const failures = Object.entries(draft.work.failures).filter(([step]) => wanted.has(step as Step));
  const repeats = repeatsOf(draft).flatMap(([step, repeat]) => {
    const kept = wanted.has(step) ? repeat : settledRepeat(step, repeat, draft.now);
    return kept ? [[step, kept] as const] : [];
  });
  draft.setWork({ failures: Object.fromEntries(failures), repeats: Object.fromEntries(repeats) });
}

function gardenRefused([step, { lasting, message }]: [Step, StepFailure], { state }: Cluster): Condition[] {
  // During retention a refused hibernation has a reason of its own, and a deletion goes on without its inventory.
  if (!lasting || (step === 'retire' && state === 'retiring') || step === 'inventory') return [];
  const summary = 'The garden refuses the next step. It is tried again, at least every few minutes.';
  return [{ reason: 'garden_refused', summary, report: message, actions: [RETRY_NOW], evidence: { step, message } }];
}

function noProgress([step, repeat]: [Step, Repeat]): Condition {
  const { count, sent, conflict } = repeat;
  const answer = answerOf(repeat);
  const summary = `The step "${step}" has been sent ${count} times, and has changed nothing that lasts. It is tried again every few minutes. What was sent: ${sent}. ${conflict ? '' : `${answer} `}Look for a webhook or a controller that changes this Shoot.`;
  return {
    reason: 'no_progress',
    summary,
    report: conflict,
    actions: [RETRY_NOW],
    evidence: { step, count, sent, answer },
  };
}

function overdue({ operation, cluster }: Draft, { policy }: ReconcileContext): Condition[] {
  if (!operation) return [];
  const { type, progress, progressedAt, error } = operation;
  // Retention takes as long as it takes.
  const since = latest(progressedAt, isInRetention(cluster.deletion) ? cluster.deletion?.purgeAt : null);
  const report = error?.message ?? cluster.shoot?.status?.lastOperation?.description;
  const summary = `The ${type} has got no further than ${progress}% since ${since}.${report ? '' : ' Gardener has not started on it.'} If the stage that Gardener reports does not explain it, the gardenlet on the seed may be at fault.`;
  return [{ reason: 'overdue', from: after(since, policy.overdueSeconds), summary, report }];
}
