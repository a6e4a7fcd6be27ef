import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Token } from '../generated/client.js';

export type StoredToken = Token;

@Injectable()
export class TokenRepository {
  constructor(private readonly db: Database) {}

  add(data: Pick<StoredToken, 'hash' | 'name' | 'role' | 'tenant' | 'createdBy'>): Promise<StoredToken> {
    return this.db.client.token.create({ data });
  }

  findByHash(hash: string): Promise<StoredToken | null> {
    return this.db.client.token.findUnique({ where: { hash } });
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
