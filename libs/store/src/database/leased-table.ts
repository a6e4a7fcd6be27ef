import { Prisma } from '../generated/client.js';
import type { Database } from './database.js';

/** One worker's hold on the row with this id. Only writes that name the token take effect. */
export interface LeaseKey {
  id: string;
  token: string;
}

export interface DueRow {
  id: string;
  name: string;
  tenant: string | null;
}

export interface TableShape {
  table: string;
  /** Short, so that another worker soon takes over from a dead one. A live worker keeps renewing the lease. */
  leaseSeconds: number;
  /** For a table whose columns are not `id`, `lease` and `due_at`. */
  columns?: { id?: string; token?: string; until?: string };
}

/** A tenant's share of one sweep. More would only wake the same waiting jobs again. */
const DUE_PER_TENANT = 100;

/**
 * Rows of background work. A row has `id uuid`, `lease uuid` and `due_at timestamptz`: when a worker should take it up
 * or, while one has it, the end of the lease. So the row of a worker that died comes due again by itself.
 */
export abstract class LeasedTable<Claim> {
  readonly leaseSeconds: number;
  protected readonly leaseEnd: Prisma.Sql;
  private readonly names: Record<'table' | 'id' | 'token' | 'until', Prisma.Sql>;

  protected constructor(
    protected readonly db: Database,
    { table, leaseSeconds, columns: { id = 'id', token = 'lease', until = 'due_at' } = {} }: TableShape,
  ) {
    const { raw } = Prisma;
    this.leaseSeconds = leaseSeconds;
    this.leaseEnd = raw(`clock_timestamp() + interval '${leaseSeconds} seconds'`);
    this.names = { table: raw(table), id: raw(id), token: raw(token), until: raw(until) };
  }

  /** Takes the lease, and gives what the work needs. Null if the row is not due, or another worker has it. */
  abstract claim(lease: LeaseKey): Promise<Claim | null>;

  /** Gives the tokens that were renewed. It skips locked rows, since waiting for several at once could deadlock. */
  async renew(leases: LeaseKey[]): Promise<string[]> {
    const { table, id, token, until } = this.names;
    const rows = await this.db.client.$queryRaw<{ token: string }[]>`
      UPDATE ${table} SET ${until} = ${this.leaseEnd} WHERE (${id}, ${token}) IN (
        SELECT ${id}, ${token} FROM ${table}
        WHERE ${id} = ANY (${leases.map((lease) => lease.id)}::uuid[])
          AND ${token} = ANY (${leases.map((lease) => lease.token)}::uuid[])
        FOR NO KEY UPDATE SKIP LOCKED)
      RETURNING ${token} AS token`;
    return rows.map((row) => row.token);
  }

  /** Gives the lease up. The row is due again after `seconds`, or never for null. False if the lease was lost. */
  async release(lease: LeaseKey, seconds: number | null): Promise<boolean> {
    const { table, id, token, until } = this.names;
    const released = await this.db.client.$executeRaw`
      UPDATE ${table} SET ${token} = NULL, ${until} = date_trunc('milliseconds', now()) + make_interval(secs => ${seconds})
      WHERE ${id} = ${lease.id}::uuid AND ${token} = ${lease.token}::uuid`;
    return released > 0;
  }

  /** Leases the row if it is due and meets `condition`. */
  protected async take(lease: LeaseKey, condition = Prisma.sql`true`): Promise<boolean> {
    const { table, id, token, until } = this.names;
    const taken = await this.db.client.$executeRaw`
      UPDATE ${table} SET ${token} = ${lease.token}::uuid, ${until} = ${this.leaseEnd}
      WHERE ${id} = ${lease.id}::uuid AND ${until} <= now() AND ${condition}`;
    return taken > 0;
  }

  /** The due ones among `rows`, which selects `id`, `name`, `tenant` and `due_at`. Each tenant's longest due come first. */
  protected dueAmong(rows: Prisma.Sql, limit = 500): Promise<DueRow[]> {
    return this.db.prepared<DueRow>`
      SELECT id, name, tenant FROM (
        SELECT *, row_number() OVER (PARTITION BY tenant ORDER BY due_at, id) AS turn
        FROM (${rows}) candidates WHERE due_at <= now()
      ) due WHERE turn <= ${Prisma.raw(`${DUE_PER_TENANT}`)} ORDER BY turn, due_at, id LIMIT ${Prisma.raw(`${limit}`)}`;
  }
}
