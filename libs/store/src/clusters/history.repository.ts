import type { Operation, OperationError } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { toTransition, type Transition } from '../events/transition-row.js';
import type { Operation as OperationRow } from '../generated/client.js';

export type StoredOperation = Operation & { seq: bigint; tenant: string };

function toOperation(row: OperationRow): StoredOperation {
  return {
    ...row,
    type: row.type as Operation['type'],
    status: row.status as Operation['status'],
    error: row.error as OperationError | null,
    progressedAt: row.progressedAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
  };
}

interface Page {
  after?: bigint;
  take: number;
}

/** A cluster's transitions and operations, oldest first. They outlive the cluster. */
@Injectable()
export class HistoryRepository {
  constructor(private readonly db: Database) {}

  async transitions(clusterId: string, { after, take }: Page): Promise<Transition[]> {
    const where = { clusterId, id: { gt: after } };
    return (await this.db.client.transition.findMany({ where, orderBy: { id: 'asc' }, take })).map(toTransition);
  }

  async operations(clusterId: string, { after, take }: Page): Promise<StoredOperation[]> {
    const where = { clusterId, seq: { gt: after } };
    return (await this.db.client.operation.findMany({ where, orderBy: { seq: 'asc' }, take })).map(toOperation);
  }

  async operation(id: string): Promise<StoredOperation | null> {
    const row = await this.db.client.operation.findUnique({ where: { id } });
    return row && toOperation(row);
  }

  async finishedAmong(ids: string[]): Promise<string[]> {
    const where = { id: { in: ids }, finishedAt: { not: null } };
    const rows = await this.db.client.operation.findMany({ where, select: { id: true } });
    return rows.map(({ id }) => id);
  }
}
