import type { AuditEntry, AuditKind, AuditQuery } from '@app/contract';
import { SHOOTKEEPER } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { storableJson } from '../database/json.js';
import { type AuditEntry as Row, Prisma } from '../generated/client.js';
import { withoutSecrets } from './without-secrets.js';

/** A `Principal` fits. What shootkeeper does by itself has no credential. */
export interface AuditActor {
  name: string;
  credentialId: string | null;
}

export const SYSTEM_ACTOR: AuditActor = { name: SHOOTKEEPER, credentialId: null };

export interface AuditedChange {
  kind: AuditKind;
  /** The thing's name, or its id if it has no name. */
  name: string;
  /** `create`, `update` or `delete`, or the request's own verb, such as `revoke` or `hibernate`. */
  action: string;
  /** The tenant that the thing belongs to, if it has one. */
  tenant?: string | null;
  /** Set for the kind `cluster`, so that erasing the cluster finds the entry. */
  clusterId?: string;
  /** The thing as the api shows it, or null if it did not exist. */
  before: object | null;
  after: object | null;
}

/** The entry as a row of `audit_entries`, for `insertAudit`. */
export function auditRowOf({ name: actor, credentialId }: AuditActor, change: AuditedChange): object {
  const { clusterId, before, after, ...rest } = change;
  const documents = { before: withoutSecrets(before), after: withoutSecrets(after) };
  return { ...rest, ...documents, actor, credential_id: credentialId, cluster_id: clusterId };
}

/** `rows` selects one JSON value, from `auditRowOf`, for each entry. */
export function insertAudit(rows: Prisma.Sql): Prisma.Sql {
  const columns = Prisma.sql`actor, credential_id, kind, name, action, tenant, cluster_id, before, after`;
  return Prisma.sql`INSERT INTO audit_entries (${columns})
    SELECT ${columns} FROM (${rows}) given_audit (entry), jsonb_populate_record(NULL::audit_entries, entry)`;
}

function toEntry(row: Row): AuditEntry {
  return { ...row, id: String(row.id), at: row.at.toISOString() } as AuditEntry;
}

@Injectable()
export class AuditRepository {
  constructor(private readonly db: Database) {}

  /** Oldest first, unless the query sorts otherwise. */
  async list(query: AuditQuery, afterId: bigint | undefined, take: number): Promise<AuditEntry[]> {
    const { since, until, actor, kind, name, tenant, clusterId } = query;
    const isBackwards = query.sort === '-at';
    const id = isBackwards ? { lt: afterId } : { gt: afterId };
    const rows = await this.db.client.auditEntry.findMany({
      where: { id, at: { gte: since, lt: until }, actor, kind, name, tenant, clusterId },
      orderBy: { id: isBackwards ? 'desc' : 'asc' },
      take,
    });
    return rows.map(toEntry);
  }

  /** Call it inside the `Database.transaction` that makes the change, so that both are stored or neither is. */
  async record(actor: AuditActor, change: AuditedChange): Promise<void> {
    if (!this.db.inTransaction) throw new Error(`The audit entry of a ${change.kind} needs the change's transaction`);
    await this.db.client.$executeRaw(insertAudit(Prisma.sql`SELECT ${storableJson(auditRowOf(actor, change))}::jsonb`));
  }
}
