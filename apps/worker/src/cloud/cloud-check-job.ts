import { isClean, leakedOf } from '@app/cloud';
import { type Cluster, factsOf, SHOOTKEEPER } from '@app/lifecycle';
import type { QueueName, Subject } from '@app/queue';
import {
  CloudAccountRepository,
  type CloudCheck,
  CloudCheckRepository,
  ClusterRepository,
  Database,
  LeakRepository,
  LeakSearch,
  type StoredLeak,
} from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { Job, type RunResult } from '../runner/job.js';
import type { Lease } from '../runner/lease.js';
import { CloudSurvey, type Survey } from './cloud-survey.js';

const TIME_LIMIT_MS = 120_000;
const FIRST_WAIT_SECONDS = 60;
const LONGEST_WAIT_SECONDS = 6 * 3600;

/** Checks what a deletion left in the cloud. It opens a report if something is left, and resolves it once nothing is. */
@Injectable()
export class CloudCheckJob extends Job<CloudCheck> {
  readonly name = 'cloud checks';
  readonly queues: QueueName[] = ['cloud'];
  /** One check is some twenty requests at once, and shares the account's rate limit with Gardener. */
  readonly concurrency = 2;

  constructor(
    private readonly db: Database,
    readonly table: CloudCheckRepository,
    private readonly accounts: CloudAccountRepository,
    private readonly clusters: ClusterRepository,
    private readonly leaks: LeakRepository,
    private readonly reports: LeakSearch,
    private readonly survey: CloudSurvey,
  ) {
    super();
  }

  due(): Promise<Subject[]> {
    return this.table.due();
  }

  async run(check: CloudCheck, lease: Lease): Promise<RunResult> {
    const cluster = await this.clusters.find(check.id);
    const leak = await this.reports.find({ clusterId: check.id });
    const { credentialsBinding = null, technicalId } = cluster?.shoot ? factsOf(cluster.shoot) : {};
    const account = cluster && (await this.accounts.matching(cluster.namespace, credentialsBinding));
    if (!account || (!leak && (cluster.state !== 'deleted' || !technicalId))) {
      await (leak ? this.table.release(lease, null) : this.table.discard(lease));
      return { summary: 'There is nothing to check.' };
    }

    const now = await this.db.now();
    const signal = AbortSignal.any([lease.stopping, AbortSignal.timeout(TIME_LIMIT_MS)]);
    const survey = await this.survey.take(cluster, account, check, now, signal);
    if (lease.stopping.aborted) {
      await this.table.release(lease, 0);
      return { summary: 'The worker is stopping, so another one will check.' };
    }

    await this.db.transaction(() => this.record({ cluster, leak, check, survey, now }, lease));
    if (survey.error)
      log.warn({ clusterId: cluster.id, account: account.name, cause: survey.error }, 'A cloud check is not complete');
    return {
      summary: `Resources left in the cloud: ${leakedOf(survey.resources).length}.`,
      failure: survey.error ?? undefined,
    };
  }

  private async record({ cluster, leak, check, survey, now }: Outcome, lease: Lease): Promise<void> {
    const left = leakedOf(survey.resources).length;
    const attempts = left < check.leaked ? 1 : check.attempts + 1;
    if (!(await this.table.save(lease, survey, attempts, now))) return;
    const note = (reason: string, message: string, evidence = {}): Promise<void> =>
      this.clusters.note(cluster.id, { reason, message, actor: SHOOTKEEPER, evidence });

    const isDone = isClean(survey) && survey.isShootGone;
    if (!leak && isDone) return this.table.discard(lease);
    if (!leak && left > 0) {
      await this.leaks.report({ ...cluster, updatedAt: now.toISOString() }, 'left_behind');
      await note(
        'leak_found',
        `The deletion left resources in the cloud account: ${left}. The leak report lists them.`,
      );
    } else if (!leak && survey.error && !check.error) {
      await note(
        'cloud_check_failed',
        `shootkeeper cannot tell yet whether the deletion left anything in the cloud. ${survey.error}`,
      );
    } else if (leak && isDone && (await this.leaks.resolve(leak.id, SHOOTKEEPER))) {
      await note('leak_resolved', 'A complete check found nothing of the cluster in the cloud account.', {
        leakId: leak.id,
      });
    }
    const wait = Math.min(FIRST_WAIT_SECONDS * 2 ** (attempts - 1), LONGEST_WAIT_SECONDS);
    await this.table.release(lease, isDone || leak?.resolvedAt ? null : wait);
  }
}

interface Outcome {
  cluster: Cluster;
  leak: StoredLeak | null;
  /** The row as it was before this check. */
  check: CloudCheck;
  survey: Survey;
  now: Date;
}
