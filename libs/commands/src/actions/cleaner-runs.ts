import { isClosed } from '@app/lifecycle';
import { Queues } from '@app/queue';
import { AuditRepository, CleanerRepository, CleanerRunRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import { DomainError } from '../model/domain-error.js';
import type { Command } from '../model/command.js';
import { auditEntryOf } from './audit-entry.js';
import { Executor } from './executor.js';

@Injectable()
export class CleanerRuns {
  constructor(
    private readonly db: Database,
    private readonly executor: Executor,
    private readonly cleaners: CleanerRepository,
    private readonly runs: CleanerRunRepository,
    private readonly queues: Queues,
    private readonly audit: AuditRepository,
  ) {}

  add(command: Command<'run_cleaner'>, clusterId: string): Promise<string> {
    const { caller } = command;
    const { cleaner, dryRun } = command.request;
    return this.db.transaction(async () => {
      const { cluster } = await this.executor.read(command, clusterId);
      if (!(await this.cleaners.find(cleaner))) {
        throw DomainError.invalidField('cleaner', `there is no Cleaner ${cleaner}; GET /v1/admin/cleaners lists them`);
      }
      if (isClosed(cluster) || !cluster.shoot) {
        const message = `The cluster is ${cluster.state}, so there is nothing to run a Cleaner in.`;
        throw DomainError.conflict('invalid_state', message);
      }
      this.db.afterCommit(() =>
        this.queues.wake('maintenance', cluster, `${caller.name} asked for the Cleaner ${cleaner}.`),
      );
      const id = await this.runs.add({ clusterId, cleaner, dryRun, trigger: 'manual', actor: caller.name });
      if (!dryRun) await this.audit.record(caller, auditEntryOf(command, { before: cluster, after: cluster }));
      return id;
    });
  }
}
