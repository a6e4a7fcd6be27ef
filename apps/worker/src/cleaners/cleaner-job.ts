import { setTimeout as sleep } from 'node:timers/promises';
import type { CleanerReport } from '@app/contract';
import { Garden, onBehalfOf } from '@app/gardener';
import { isClosed } from '@app/lifecycle';
import { type QueueName, Queues, type Subject } from '@app/queue';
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
import { Job, type RunResult } from '../runner/job.js';
import type { Lease } from '../runner/lease.js';
import { CleanerAttempt } from './attempt.js';
import { historyEntryOf, resultOf } from './report.js';
import { fail, type Verdict, verdictOn } from './verdict.js';

const TIME_LIMIT_SECONDS = 300;
const HEARTBEAT_MS = 2000;
/** A run that cannot see its cluster for this long stops, since it would miss a hold or a pause. */
const MAX_SILENCE_MS = 10_000;
/** A run stops with this much of its lease left, so that it has ended before another worker takes over. */
const LEASE_MARGIN_SECONDS = 5;
/** Housekeeping enters the queue a little at a time, so that a stuck deletion never waits behind a whole fleet's. */
const HOUSEKEEPING_BACKLOG = 24;
const HAND_BACK: Verdict = { action: 'wait', waitingFor: null, seconds: 0 };

/** Carries out a cluster's due runs, one after the other. */
@Injectable()
export class CleanerJob extends Job<LeasedRun> {
  readonly name = 'Cleaner runs';
  readonly queues: QueueName[] = ['maintenance'];
  readonly concurrency = 8;

  constructor(
    private readonly db: Database,
    private readonly garden: Garden,
    private readonly clusters: ClusterRepository,
    private readonly cleaners: CleanerRepository,
    readonly table: CleanerLeaseRepository,
    private readonly wakeUps: Queues,
  ) {
    super();
  }

  /** The housekeeping that is in the queue already is still the longest due, so waking it again adds nothing. */
  async due(): Promise<Subject[]> {
    const urgent = await this.table.due({ scheduled: false });
    return [...urgent, ...(await this.table.due({ scheduled: true, limit: HOUSEKEEPING_BACKLOG }))];
  }

  async run(run: LeasedRun, lease: Lease): Promise<RunResult> {
    return { ...resultOf(run, await this.carryOut(run, lease)), again: true };
  }

  private async carryOut(run: LeasedRun, lease: Lease): Promise<Verdict> {
    const cleaner = await this.cleaners.find(run.cleaner);
    if (!cleaner) return this.record(run, fail('cleaner_missing', `The Cleaner ${run.cleaner} has been deleted.`));
    const occurrences = await this.cleaners.occurrences(cleaner.name, run.clusterId);
    const situation = await this.situationOf(run);
    const permission = lease.stopping.aborted ? HAND_BACK : verdictOn(run, cleaner, situation);
    if (permission.action !== 'go') return this.record(run, permission);

    const attempt = new CleanerAttempt(this.garden, run, cleaner, situation);
    const verdict = await this.supervise(attempt, { ...run, startBy: null }, cleaner, lease, (check) =>
      onBehalfOf({ tenant: situation.cluster.tenant }, () => attempt.carryOut(occurrences, check)),
    );
    await this.db.transaction(async () => {
      if (!(await this.table.saveProgress(run, attempt.progress))) return;
      const counts = verdict.action !== 'wait' && !run.dryRun && (cleaner.manifest.spec.occurrenceThreshold ?? 1) > 1;
      if (counts && attempt.plan) await this.cleaners.saveOccurrences(cleaner, run.clusterId, attempt.plan.occurrences);
      await this.record(run, verdict, attempt.progress.report);
    });
    return verdict;
  }

  /** Saves progress while `work` lasts, and interrupts the attempt once it may not go on. `check` looks at once. */
  private async supervise(
    attempt: CleanerAttempt,
    run: LeasedRun,
    cleaner: StoredCleaner,
    lease: Lease,
    work: (check: () => Promise<void>) => Promise<Verdict>,
  ): Promise<Verdict> {
    const overtime = fail('timed_out', `The run took over ${TIME_LIMIT_SECONDS} seconds. Narrow its selectors.`);
    const timeLimit = setTimeout(() => attempt.interrupt(overtime), TIME_LIMIT_SECONDS * 1000);
    const handBack = (): void => attempt.interrupt(HAND_BACK);
    const silence = setTimeout(handBack, MAX_SILENCE_MS);
    const check = async (): Promise<void> => {
      try {
        const situation = await this.situationOf(run);
        attempt.observe(situation);
        const isOurs =
          (await this.table.saveProgress(run, attempt.progress)) && lease.secondsLeft > LEASE_MARGIN_SECONDS;
        const verdict = isOurs ? verdictOn(run, cleaner, situation) : HAND_BACK;
        if (verdict.action === 'go') silence.refresh();
        else attempt.interrupt(verdict);
      } catch (error) {
        log.warn({ runId: run.id, error }, 'Cannot save the progress of a Cleaner run');
        handBack();
      }
    };

    const ended = new AbortController();
    const heartbeat = (async () => {
      while (await sleep(HEARTBEAT_MS, true, { signal: ended.signal }).catch(() => false)) await check();
    })();
    lease.stopping.addEventListener('abort', handBack, { signal: ended.signal });
    try {
      return await work(check);
    } finally {
      ended.abort();
      await heartbeat;
      clearTimeout(timeLimit);
      clearTimeout(silence);
    }
  }

  private async record(run: LeasedRun, verdict: Verdict, report: CleanerReport = run): Promise<Verdict> {
    if (verdict.action === 'wait') await this.table.postpone(run, verdict);
    else if (!(verdict.action === 'fail' && verdict.unwanted && (await this.table.discard(run)))) {
      await this.finish(run, verdict, report);
    }
    return verdict;
  }

  private async finish(run: LeasedRun, verdict: Verdict, report: CleanerReport): Promise<void> {
    const error = verdict.action === 'fail' ? { code: verdict.code, message: verdict.message } : null;
    await this.db.transaction(async () => {
      if (!(await this.table.finish(run, error))) return;
      const { id: runId, cleaner, trigger } = run;
      const level = trigger === 'schedule' && !error && report.counts.done === 0 ? 'debug' : 'info';
      log[level]({ runId, cleaner, trigger, counts: report.counts, failure: error?.code }, 'A Cleaner run ended');
      if (trigger !== 'unblock') return;
      const { cluster } = await this.situationOf(run);
      if (isClosed(cluster)) return;
      await this.clusters.note(run.clusterId, historyEntryOf(run, report, error));
      this.db.afterCommit(() => this.wakeUps.wake('deprovisioning', cluster, `The Cleaner ${cleaner} has ended.`));
    });
  }

  private async situationOf({ clusterId }: LeasedRun): Promise<Situation> {
    const situation = await this.clusters.situationOf(clusterId);
    if (!situation) throw new Error(`Cluster ${clusterId} has Cleaner runs, but no row.`);
    return situation;
  }
}
