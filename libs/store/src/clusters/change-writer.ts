import { type Change, type Cluster, type Effect, sameJson } from '@app/lifecycle';
import { shorten } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { CleanerRunRepository } from '../cleaners/cleaner-run.repository.js';
import { Database } from '../database/database.js';
import { storableJson } from '../database/json.js';
import { PREPARED } from '../database/prepared.js';
import { Prisma } from '../generated/client.js';
import { LeakRepository } from '../leaks/leak.repository.js';
import { BudgetRepository } from '../rules/budget.repository.js';
import { boundedEvidence } from './bounded-evidence.js';
import { CHANGING_COLUMNS, changingColumns, DESIRED_COLUMNS, fixedColumns, operationColumns } from './cluster-row.js';

const ALWAYS = Prisma.sql`true`;
const ASSIGNMENTS = Prisma.raw(
  [
    ...CHANGING_COLUMNS.map((column) => `${column} = r.${column}`),
    ...DESIRED_COLUMNS.map((column) => `${column} = coalesce(r.${column}, c.${column})`),
  ].join(', '),
);
const ALL_COLUMNS = Prisma.raw(
  ['id, name, namespace, origin, created_at', ...DESIRED_COLUMNS, ...CHANGING_COLUMNS].join(', '),
);

interface UpdateOptions {
  version: number;
  condition?: Prisma.Sql;
  alsoSet?: Prisma.Sql;
}

/** A condition that also keeps what it names from being removed, until the write that needs it has committed. */
function holding(table: 'policies' | 'plans', name: string): Prisma.Sql {
  return Prisma.sql`EXISTS (SELECT FROM ${Prisma.raw(table)} WHERE name = ${name} FOR KEY SHARE)`;
}

/** The only code that writes a cluster, so that its row, its operations and its history always change together. */
@Injectable()
export class ChangeWriter {
  constructor(
    private readonly db: Database,
    private readonly budgets: BudgetRepository,
    private readonly leaks: LeakRepository,
    private readonly cleanerRuns: CleanerRunRepository,
  ) {}

  /** Returns false, having written nothing, if a live cluster has its name or external id, or its plan or policy is gone. */
  insert(change: Change): Promise<boolean> {
    const { cluster } = change;
    const { spec, labels, annotations } = cluster;
    const row = { ...fixedColumns(cluster), spec, labels, annotations, ...changingColumns(cluster) };
    return this.write(
      null,
      change,
      Prisma.sql`INSERT INTO clusters AS c (${ALL_COLUMNS})
        SELECT ${ALL_COLUMNS} FROM json_populate_record(NULL::clusters, ${storableJson(row)}::json)
        WHERE ${holding('policies', cluster.policy)} AND ${cluster.plan === null ? ALWAYS : holding('plans', cluster.plan)}
        ON CONFLICT DO NOTHING`,
    );
  }

  /** Returns false, having written nothing, unless the row `c` is at `version`, meets `condition`, and its policy exists. */
  update(
    before: Cluster,
    change: Change,
    { version, condition = ALWAYS, alsoSet = Prisma.empty }: UpdateOptions,
  ): Promise<boolean> {
    const { cluster } = change;
    const desired = DESIRED_COLUMNS.filter((column) => cluster[column] !== before[column]);
    const row = {
      ...changingColumns(cluster),
      ...Object.fromEntries(desired.map((column) => [column, cluster[column]])),
    };
    return this.write(
      before,
      change,
      Prisma.sql`UPDATE clusters c SET version = c.version + 1, ${ASSIGNMENTS} ${alsoSet}
        FROM json_populate_record(NULL::clusters, ${storableJson(row)}::json) r
        WHERE c.id = ${cluster.id}::uuid AND c.version = ${version} AND ${condition}
          AND ${cluster.policy === before.policy ? ALWAYS : holding('policies', cluster.policy)}`,
    );
  }

  private async write(before: Cluster | null, change: Change, writeRow: Prisma.Sql): Promise<boolean> {
    if (change.effects.length === 0) return this.writeWithHistory(before, change, writeRow);
    return this.db
      .transaction(async () => {
        // Budgets are locked before the row, in the order in which lifting a pause takes them.
        for (const effect of change.effects) {
          if (effect.type === 'spend') await this.budgets.spend(change.cluster, effect.budget);
        }
        if (!(await this.writeWithHistory(before, change, writeRow))) throw new LostRace();
        for (const effect of change.effects) await this.carryOut(effect, change.cluster);
        return true;
      })
      .catch((error: unknown) => {
        if (error instanceof LostRace) return false;
        throw error;
      });
  }

  /** The compare-and-swap, or the insert, and the outbox are one statement, so most changes need no transaction. */
  private async writeWithHistory(before: Cluster | null, change: Change, writeRow: Prisma.Sql): Promise<boolean> {
    const { operation } = change.cluster;
    const latest = operation && !sameJson(operation, before?.operation) ? [operation] : [];
    const operations = [...change.replacedOperations, ...latest].map(operationColumns);
    const transitions = change.transitions.map(({ operationId, from, to, credentialId, ...rest }) => ({
      ...{ operation_id: operationId, from_state: from, to_state: to, credential_id: credentialId },
      ...{ ...rest, message: shorten(rest.message), evidence: boundedEvidence(rest.evidence) },
    }));
    const written = await this.db.client.$queryRaw<unknown[]>`${PREPARED}
      WITH written AS (${writeRow} RETURNING c.id, c.tenant),
      operations_written AS (
        INSERT INTO operations
          (id, cluster_id, tenant, type, status, progress, progressed_at, error, requested_by, created_at, finished_at)
        SELECT o.id, w.id, w.tenant, type, status, progress, progressed_at, error, requested_by, created_at, finished_at
        FROM written w, jsonb_populate_recordset(NULL::operations, ${storableJson(operations)}::jsonb) WITH ORDINALITY o
        ORDER BY ordinality
        ON CONFLICT (id) DO UPDATE SET status = excluded.status, progress = excluded.progress,
          progressed_at = excluded.progressed_at, error = excluded.error, finished_at = excluded.finished_at
      ), transitions_written AS (
        INSERT INTO transitions
          (cluster_id, tenant, operation_id, at, from_state, to_state, reason, message, actor, credential_id, evidence)
        SELECT w.id, w.tenant, operation_id, at, from_state, to_state, reason, message, actor, credential_id, evidence
        FROM written w, jsonb_populate_recordset(NULL::transitions, ${storableJson(transitions)}::jsonb) WITH ORDINALITY t
        ORDER BY ordinality
      )
      SELECT 1 FROM written`;
    return written.length > 0;
  }

  private async carryOut(effect: Effect, cluster: Cluster): Promise<void> {
    if (effect.type === 'refund') await this.budgets.refund(cluster.id, effect.budget);
    if (effect.type === 'reportLeak') await this.leaks.report(cluster, effect.cause);
    if (effect.type === 'runCleaners') {
      await this.cleanerRuns.request({
        clusterId: cluster.id,
        cleaners: effect.cleaners,
        trigger: 'unblock',
        actor: effect.actor,
      });
    }
  }
}

/** Rolls back the budget that a change spent before it found the row changed. */
class LostRace extends Error {}
