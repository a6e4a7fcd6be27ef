import { type Effects, type Match, type Plan, refOf } from '@app/cleaner';
import { type CleanerReport, type CleanerRun, MAX_REPORTED_OBJECTS } from '@app/contract';
import type { Entry } from '@app/lifecycle';
import type { JobResult } from '@app/queue';
import type { LeasedRun, Progress } from '@app/store';
import { redactText } from '@app/telemetry';
import type { Verdict } from './verdict.js';

const SURVIVORS_IN_HISTORY = 10;
const MAY_QUOTE_OBJECTS = ['script_failed', 'action_failed'];

/** `before` is what the run had stored when this attempt began: a run that was interrupted keeps what it did. */
export function progressOf(before: CleanerReport, plan: Plan | undefined, effects: Effects, output: string): Progress {
  const head = <T>(items: T[]): T[] => items.slice(0, MAX_REPORTED_OBJECTS);
  const listed = (matches: Match[], belowThreshold: boolean): CleanerReport['matches'] =>
    head(matches).map(({ object, message }) => ({ ...refOf(object), message: redactText(message), belowThreshold }));
  const { done, failed, survivors } = effects;
  return {
    changed: done.some(({ outcome }) => outcome === 'deleted' || outcome === 'updated'),
    report: {
      counts: {
        scanned: plan?.scanned ?? before.counts.scanned,
        matches: plan ? plan.due.length + plan.waiting.length : before.counts.matches,
        done: before.counts.done + done.length,
        failed: failed.length,
        survivors: survivors.length,
      },
      matches: plan ? head([...listed(plan.due, false), ...listed(plan.waiting, true)]) : before.matches,
      done: head([...before.done, ...head(done)]),
      failed: head(failed).map((failure) => ({ ...failure, error: redactText(failure.error) })),
      survivors: head(survivors),
      output: redactText(output),
    },
  };
}

/**
 * The end of an unblock run, for the cluster's history. Viewers read that, while an error may quote a Secret,
 * so such an error stays in the run.
 */
export function historyEntryOf(
  { id, cleaner, actor }: CleanerRun,
  { counts, survivors }: CleanerReport,
  error: CleanerRun['error'],
): Entry {
  const evidence = {
    runId: id,
    cleaner,
    requestedBy: actor,
    counts,
    survivors: survivors.slice(0, SURVIVORS_IN_HISTORY),
  };
  if (error) {
    const cause = MAY_QUOTE_OBJECTS.includes(error.code) ? `The run says why (${error.code}).` : error.message;
    return {
      reason: 'unblock_failed',
      message: `The Cleaner ${cleaner} failed. ${cause}`,
      evidence: { ...evidence, code: error.code },
    };
  }
  const message = `The Cleaner ${cleaner} has run: ${counts.matches} matched, ${counts.done} acted on, ${counts.survivors} survived.`;
  return { reason: 'unblock_finished', message, evidence };
}

/** Words a run for Bull Board. A script's error can quote an object of the cluster, so the job gets only the error's code. */
export function resultOf({ id, cleaner, trigger }: LeasedRun, verdict: Verdict): JobResult {
  const run = `The ${trigger} run ${id} of the Cleaner ${cleaner}`;
  if (verdict.action === 'go') return { summary: `${run} has succeeded.` };
  if (verdict.action === 'wait') return { summary: `${run} waits for ${verdict.waitingFor ?? 'another worker'}.` };
  if (verdict.unwanted) return { summary: `${run} no longer applies.` };
  return { summary: "The run's report has the details.", failure: `${run} has failed with ${verdict.code}.` };
}
