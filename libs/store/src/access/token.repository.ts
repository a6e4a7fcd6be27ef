import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { PREPARED } from '../database/prepared.js';
import type { Token } from '../generated/client.js';

export type StoredToken = Token;
type Holder = Pick<StoredToken, 'id' | 'name' | 'role' | 'tenant'>;

@Injectable()
export class TokenRepository {
  constructor(private readonly db: Database) {}

  add(data: Pick<StoredToken, 'hash' | 'name' | 'role' | 'tenant' | 'createdBy'>): Promise<StoredToken> {
    return this.db.client.token.create({ data });
  }

  /** Every request asks this, and a prepared statement takes a third less CPU time than `findUnique`. */
  async findByHash(hash: string): Promise<Holder | null> {
    const [holder] = await this.db.client.$queryRaw<Holder[]>`${PREPARED}
      SELECT id, name, role, tenant FROM tokens WHERE hash = ${hash}`;
    return holder ?? null;
  }

  find(id: string): Promise<StoredToken | null> {
    return this.db.client.token.findUnique({ where: { id } });
  }

  list(afterPosition: number, take: number): Promise<StoredToken[]> {
    return this.db.client.token.findMany({
      where: { position: { gt: afterPosition } },
      orderBy: { position: 'asc' },
      take,
    });
  }

  async remove(id: string): Promise<void> {
    await this.db.client.token.deleteMany({ where: { id } });
  }
}
