import { randomUUID } from 'node:crypto';
import type { ClusterPatch, Rollout } from '@app/contract';
import { hasEnded, type JsonObject, type RolloutStatus, type Schedule, type RolloutState } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { type AuditActor, AuditRepository } from '../audit/audit.repository.js';
import { Database } from '../database/database.js';
import { type DueRow, LeasedTable, type LeaseKey } from '../database/leased-table.js';
import { Prisma, type Rollout as Row } from '../generated/client.js';

export type StoredRollout = Omit<Row, 'status' | 'selector' | 'patch'> &
  Schedule & { selector: JsonObject; patch: ClusterPatch | null };

type NewRollout = Pick<StoredRollout, 'selector' | 'patch' | 'override' | 'maxParallel' | 'maxFailures'>;

/** A rollout as the api shows it, but for its counts. */
export function rolloutOf(rollout: StoredRollout): Omit<Rollout, 'counts' | 'allowedActions'> {
  const { id, status, selector, patch, override, maxParallel, maxFailures, createdBy } = rollout;
  return {
    ...{ id, status, selector, patch, toPlanRevision: patch === null, override },
    ...{ maxParallel, maxFailures, createdBy, createdAt: rollout.createdAt.toISOString() },
    finishedAt: rollout.finishedAt?.toISOString() ?? null,
  };
}

@Injectable()
export class RolloutRepository extends LeasedTable<StoredRollout> {
  constructor(
    db: Database,
    private readonly audit: AuditRepository,
  ) {
    super(db, { table: 'rollouts', leaseSeconds: 5 });
  }

  /** Call it in the transaction that stores the selection. */
  async add({ patch, ...fields }: NewRollout, actor: { name: string; credentialId: string }): Promise<StoredRollout> {
    const now = await this.db.now();
    const rollout = (await this.db.client.rollout.create({
      data: {
        ...{ ...fields, id: randomUUID(), status: 'running', patch: patch ?? Prisma.DbNull },
        ...{ createdBy: actor.name, credentialId: actor.credentialId, createdAt: now, dueAt: now },
      },
    })) as StoredRollout;
    const after = rolloutOf(rollout);
    await this.audit.record(actor, { kind: 'rollout', name: rollout.id, action: 'create', before: null, after });
    return rollout;
  }

  find(id: string): Promise<StoredRollout | null> {
    return this.db.client.rollout.findUnique({ where: { id } }) as Promise<StoredRollout | null>;
  }

  /** Whoever changes a rollout or its items holds this lock until their transaction ends. */
  async lock(id: string): Promise<StoredRollout | null> {
    await this.db.client.$executeRaw`SELECT FROM rollouts WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    return this.find(id);
  }

  /** Newest first. */
  list(status: RolloutStatus[] | undefined, before: bigint | undefined, take: number): Promise<StoredRollout[]> {
    const where = { status: { in: status }, seq: { lt: before } };
    return this.db.client.rollout.findMany({ where, orderBy: { seq: 'desc' }, take }) as Promise<StoredRollout[]>;
  }

  async countByStatus(): Promise<Record<string, number>> {
    const groups = await this.db.client.rollout.groupBy({ by: ['status'], _count: true });
    return Object.fromEntries(groups.map(({ status, _count }) => [status, _count]));
  }

  /** Changes a locked rollout. A change of status is audited as `action`, and makes a rollout that was at rest due. */
  async move(rollout: StoredRollout, state: RolloutState, actor: AuditActor, action: string): Promise<StoredRollout> {
    const { id, status, dueAt } = rollout;
    const now = await this.db.now();
    const moves = state.status !== status;
    const times = moves && { dueAt: dueAt ?? now, finishedAt: hasEnded(state) ? now : null };
    const data = { ...state, ...times };
    const after = (await this.db.client.rollout.update({ where: { id }, data })) as StoredRollout;
    const states = { before: { id, status }, after: { id, status: after.status } };
    if (moves) await this.audit.record(actor, { kind: 'rollout', name: id, action, ...states });
    return after;
  }

  due(): Promise<DueRow[]> {
    return this.dueAmong(Prisma.sql`SELECT id, 'rollout ' || id AS name, NULL::text AS tenant, due_at FROM rollouts`);
  }

  async claim(lease: LeaseKey): Promise<StoredRollout | null> {
    return (await this.take(lease)) ? this.find(lease.id) : null;
  }
}
