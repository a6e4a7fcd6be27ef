import { setTimeout as sleep } from 'node:timers/promises';
import type { CleanerReport } from '@app/contract';
import { Garden } from '@app/gardener';
import { isClosed } from '@app/lifecycle';
import { Queues } from '@app/queue';
import {
  CleanerLeaseRepository,
  CleanerRepository,
  ClusterRepository,
  Database,
  type LeasedRun,
  type Situation,
  type StoredCleaner,
} from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Attempt } from './attempt.js';
import { historyEntryOf } from './report.js';
import { fail, type Verdict, verdictOn } from './verdict.js';

const TIME_LIMIT_SECONDS = 300;
const HEARTBEAT_MS = 2000;
/** Well within the lease, so that a worker cut off from PostgreSQL has stopped before another takes over. */
const MAX_SILENCE_MS = 10_000;
const HAND_BACK: Verdict = { action: 'wait', waitingFor: null, seconds: 0 };

/** Carries out a cluster's due runs, one after the other. */
@Injectable()
export class RunProcessor {
  private readonly attempts = new Set<Attempt>();
  private stopped = false;

  constructor(
    private readonly db: Database,
    private readonly garden: Garden,
    private readonly clusters: ClusterRepository,
    private readonly cleaners: CleanerRepository,
    private readonly leases: CleanerLeaseRepository,
    private readonly queues: Queues,
  ) {}

  async process(clusterId: string): Promise<void> {
    while (!this.stopped) {
      const run = await this.leases.claim(clusterId);
      if (!run) return;
      await this.carryOut(run);
    }
  }

  /** Hands the runs under way back, for another worker. */
  stop(): void {
    this.stopped = true;
    for (const attempt of this.attempts) attempt.interrupt(HAND_BACK);
  }

  private async carryOut(run: LeasedRun): Promise<void> {
    const cleaner = await this.cleaners.find(run.cleaner);
    if (!cleaner) return this.record(run, fail('cleaner_missing', `The Cleaner ${run.cleaner} has been deleted.`));
    const occurrences = await this.cleaners.occurrences(cleaner.name, run.clusterId);
    const situation = await this.situationOf(run);
    const permission = this.stopped ? HAND_BACK : verdictOn(run, cleaner, situation);
    if (permission.action !== 'go') return this.record(run, permission);

    const attempt = new Attempt(this.garden, run, cleaner, situation);
    const verdict = await this.supervise(attempt, { ...run, startBy: null }, cleaner, (check) =>
      attempt.carryOut(occurrences, check),
    );
    await this.db.transaction(async () => {
      if (!(await this.leases.renew(run, attempt.progress))) return;
      const counts = verdict.action !== 'wait' && !run.dryRun && (cleaner.manifest.spec.occurrenceThreshold ?? 1) > 1;
      if (counts && attempt.plan) await this.cleaners.saveOccurrences(cleaner, run.clusterId, attempt.plan.occurrences);
      await this.record(run, verdict, attempt.progress.report);
    });
  }

  /** Keeps the lease while `work` lasts, and interrupts the attempt once it may not go on. `check` looks at once. */
  private async supervise(
    attempt: Attempt,
    run: LeasedRun,
    cleaner: StoredCleaner,
    work: (check: () => Promise<void>) => Promise<Verdict>,
  ): Promise<Verdict> {
    const overtime = fail('timed_out', `The run took over ${TIME_LIMIT_SECONDS} seconds. Narrow its selectors.`);
    const timeLimit = setTimeout(() => attempt.interrupt(overtime), TIME_LIMIT_SECONDS * 1000);
    const silence = setTimeout(() => attempt.interrupt(HAND_BACK), MAX_SILENCE_MS);
    const check = async (): Promise<void> => {
      try {
        const situation = await this.situationOf(run);
        attempt.observe(situation);
        const verdict = (await this.leases.renew(run, attempt.progress))
          ? verdictOn(run, cleaner, situation)
          : HAND_BACK;
        if (verdict.action === 'go') silence.refresh();
        else attempt.interrupt(verdict);
      } catch (error) {
        log.warn({ runId: run.id, error }, 'Cannot renew the lease of a Cleaner run');
        attempt.interrupt(HAND_BACK);
      }
    };

    const ended = new AbortController();
    const heartbeat = (async () => {
      while (await sleep(HEARTBEAT_MS, true, { signal: ended.signal }).catch(() => false)) await check();
    })();
    this.attempts.add(attempt);
    try {
      return await work(check);
    } finally {
      this.attempts.delete(attempt);
      ended.abort();
      await heartbeat;
      clearTimeout(timeLimit);
      clearTimeout(silence);
    }
  }

  private async record(run: LeasedRun, verdict: Verdict, report: CleanerReport = run): Promise<void> {
    if (verdict.action === 'wait') return this.leases.postpone(run, verdict);
    if (verdict.action === 'fail' && verdict.unwanted && (await this.leases.discard(run))) return;

    const error = verdict.action === 'fail' ? { code: verdict.code, message: verdict.message } : null;
    await this.db.transaction(async () => {
      if (!(await this.leases.finish(run, error))) return;
      const { id: runId, cleaner, trigger } = run;
      const level = trigger === 'schedule' && !error && report.counts.done === 0 ? 'debug' : 'info';
      log[level]({ runId, cleaner, trigger, counts: report.counts, failure: error?.code }, 'A Cleaner run ended');
      if (trigger !== 'unblock' || isClosed((await this.situationOf(run)).cluster)) return;
      await this.clusters.note(run.clusterId, historyEntryOf(run, report, error));
      this.db.afterCommit(() => this.queues.wake('deprovisioning', run.clusterId));
    });
  }

  private async situationOf({ clusterId }: LeasedRun): Promise<Situation> {
    const situation = await this.clusters.situationOf(clusterId);
    if (!situation) throw new Error(`Cluster ${clusterId} has Cleaner runs, but no row.`);
    return situation;
  }
}
