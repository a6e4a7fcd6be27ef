import { isClosed, pauseOver } from '@app/lifecycle';
import type { LeasedRun, Situation, StoredCleaner } from '@app/store';

const MAX_CRASHES = 2;

export type Verdict =
  | { action: 'go' }
  | { action: 'wait'; waitingFor: string | null; seconds: number }
  /** `unwanted`: housekeeping that no longer applies, which leaves no record unless it changed something. */
  | { action: 'fail'; code: string; message: string; unwanted?: boolean };

export function fail(code: string, message: string): Verdict {
  return { action: 'fail', code, message };
}

/** Ends a run from the inside. */
export class Interruption extends Error {
  constructor(readonly verdict: Verdict) {
    super('The run was interrupted.');
  }
}

/** Whether a run may start, or go on. It is asked again before the first write and every few seconds after. */
export function verdictOn(
  run: LeasedRun,
  { manifest }: StoredCleaner,
  { cluster, policy, pauses, moment }: Situation,
): Verdict {
  const isScheduled = run.trigger === 'schedule';
  if (isScheduled && (cluster.state !== 'ready' || !policy.housekeeping.includes(run.cleaner))) {
    const message = 'The cluster is no longer ready, or its policy no longer has this Cleaner for housekeeping.';
    return { action: 'fail', code: 'not_wanted', message, unwanted: true };
  }
  if (isClosed(cluster) || !cluster.shoot) return fail('cluster_gone', `The cluster is ${cluster.state}.`);
  if (run.crashes > MAX_CRASHES) return fail('worker_lost', `${run.crashes} workers were lost during this run.`);
  if (run.startBy && run.startBy < new Date(moment.now)) {
    return fail('deadline_missed', 'The run could not start within its startingDeadlineSeconds.');
  }

  const pause = pauseOver('remedy', pauses, cluster.deletion);
  const waitingFor = cluster.deletion && cluster.hold ? 'the hold on this cluster' : pause && `the pause ${pause.id}`;
  if (!waitingFor || run.dryRun || manifest.spec.action === 'Scan') return { action: 'go' };
  // A pause may keep the housekeeping of a whole fleet waiting, so that looks less and less often.
  const waited = (Date.parse(moment.now) - Date.parse(run.createdAt)) / 1000;
  return { action: 'wait', waitingFor, seconds: Math.min(1 + waited / 4, isScheduled ? 600 : 5) };
}
