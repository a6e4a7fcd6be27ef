import { leakedOf, type TrackedResource, type Tracking } from '@app/cloud';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { storableJson, storableText } from '../database/json.js';
import { type DueRow, LeasedTable, type LeaseKey } from '../database/leased-table.js';
import { type CloudCheck as CloudCheckRow, Prisma } from '../generated/client.js';

export type CloudCheck = Omit<CloudCheckRow, 'resources'> & { resources: TrackedResource[] };

@Injectable()
export class CloudCheckRepository extends LeasedTable<CloudCheck> {
  constructor(db: Database) {
    super(db, { table: 'cloud_checks', leaseSeconds: 20 });
  }

  due(): Promise<DueRow[]> {
    return this.dueAmong(
      Prisma.sql`SELECT id, c.name, c.tenant, k.due_at FROM cloud_checks k JOIN clusters c USING (id)`,
    );
  }

  async claim(lease: LeaseKey): Promise<CloudCheck | null> {
    if (!(await this.take(lease))) return null;
    return (await this.db.client.cloudCheck.findUnique({ where: { id: lease.id } })) as CloudCheck | null;
  }

  /** False, having stored nothing, if the lease was lost. */
  async save(
    { id, token }: LeaseKey,
    { accountId, resources, error }: Tracking,
    attempts: number,
    checkedAt: Date,
  ): Promise<boolean> {
    const { count } = await this.db.client.cloudCheck.updateMany({
      where: { id, lease: token },
      data: {
        ...{ accountId, attempts, checkedAt },
        error: error && storableText(error),
        resources: JSON.parse(storableJson(resources)) as Prisma.InputJsonArray,
        leaked: leakedOf(resources).length,
      },
    });
    return count > 0;
  }

  /** For a cluster that has no report and needs none. */
  async discard({ id, token }: LeaseKey): Promise<void> {
    await this.db.client.cloudCheck.deleteMany({ where: { id, lease: token } });
  }

  /** A check under way loses its lease, so that what it saw before the request is not taken for the answer. */
  async request(id: string): Promise<void> {
    const due = { dueAt: await this.db.now(), lease: null, attempts: 0 };
    await this.db.client.cloudCheck.upsert({ where: { id }, create: { id, ...due }, update: due });
  }

  /** Like `request`, for what the account may answer differently: open reports, and checks that failed. */
  async requestAllOf(account: string): Promise<void> {
    await this.db.client.$executeRaw`
      INSERT INTO cloud_checks (id, due_at)
      SELECT c.id, date_trunc('milliseconds', now()) FROM clusters c
      JOIN cloud_bindings b ON b.namespace = c.namespace AND b.name = c.credentials_binding AND b.account_name = ${account}
      WHERE c.id IN (SELECT cluster_id FROM leaks WHERE resolved_at IS NULL UNION SELECT id FROM cloud_checks WHERE due_at IS NOT NULL)
      ORDER BY c.id ON CONFLICT (id) DO UPDATE SET due_at = excluded.due_at, lease = NULL, attempts = 0`;
  }

  /** Brings the next check forward, if one is planned. */
  async requestWithin(clusterId: string, seconds: number): Promise<void> {
    const dueAt = new Date((await this.db.now()).getTime() + seconds * 1000);
    await this.db.client.cloudCheck.updateMany({
      where: { id: clusterId, lease: null, dueAt: { gt: dueAt } },
      data: { dueAt, attempts: 0 },
    });
  }
}
