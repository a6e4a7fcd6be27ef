import type { AuditEntry, AuditKind, AuditQuery } from '@app/contract';
import { SHOOTKEEPER } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { storableJson } from '../database/json.js';
import { PREPARED } from '../database/prepared.js';
import type { AuditEntry as Row } from '../generated/client.js';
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

function stored(value: object | null): string | null {
  return value && storableJson(withoutSecrets(value));
}

function toEntry({
  id,
  at,
  actor,
  credentialId,
  kind,
  name,
  action,
  tenant,
  clusterId,
  before,
  after,
}: Row): AuditEntry {
  const entry = { actor, credentialId, kind, name, action, tenant, clusterId, before, after };
  return { id: String(id), at: at.toISOString(), ...entry } as AuditEntry;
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
  async record({ name: actor, credentialId }: AuditActor, { before, after, ...change }: AuditedChange): Promise<void> {
    if (!this.db.inTransaction) throw new Error(`The audit entry of a ${change.kind} needs the change's transaction`);
    const { kind, name, action, tenant = null, clusterId = null } = change;
    await this.db.client.$executeRaw`${PREPARED}
      INSERT INTO audit_entries (actor, credential_id, kind, name, action, tenant, cluster_id, before, after)
      VALUES (${actor}, ${credentialId}, ${kind}, ${name}, ${action}, ${tenant}, ${clusterId}::uuid,
        ${stored(before)}::jsonb, ${stored(after)}::jsonb)`;
  }
}
