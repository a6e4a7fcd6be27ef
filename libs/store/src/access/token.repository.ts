import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Token } from '../generated/client.js';

export type StoredToken = Token;
type NewToken = Pick<Token, 'hash' | 'name' | 'role' | 'tenant' | 'createdBy' | 'expiresAt'>;
/** `now` is PostgreSQL's time at the look-up. */
export type FoundToken = Pick<Token, 'id' | 'name' | 'role' | 'tenant' | 'expiresAt' | 'lastUsedAt'> & { now: Date };

@Injectable()
export class TokenRepository {
  constructor(private readonly db: Database) {}

  add(data: NewToken): Promise<StoredToken> {
    return this.db.client.token.create({ data });
  }

  /** Every request asks this, and a prepared statement takes a third less CPU time than `findUnique`. */
  async findByHash(hash: string): Promise<FoundToken | null> {
    const [found] = await this.db.sharedRead<FoundToken>`
      SELECT id, name, role, tenant, expires_at AS "expiresAt", last_used_at AS "lastUsedAt", now()
      FROM tokens WHERE hash = ${hash}`;
    return found ?? null;
  }

  /** Those of the hashes whose tokens are neither revoked nor expired. */
  async usableAmong(hashes: string[]): Promise<Set<string>> {
    const rows = await this.db.client.$queryRaw<{ hash: string }[]>`
      SELECT hash FROM tokens WHERE hash = ANY (${hashes}::text[]) AND (expires_at IS NULL OR expires_at > now())`;
    return new Set(rows.map(({ hash }) => hash));
  }

  /** Of the requests that found the same `lastUsedAt`, only the first writes. */
  async noteUse({ id, lastUsedAt, now }: FoundToken): Promise<void> {
    await this.db.client.token.updateMany({ where: { id, lastUsedAt }, data: { lastUsedAt: now } });
  }

  find(id: string): Promise<StoredToken | null> {
    return this.db.client.token.findUnique({ where: { id } });
  }

  list(afterPosition: number, take: number, includeRevoked: boolean): Promise<StoredToken[]> {
    return this.db.client.token.findMany({
      where: { position: { gt: afterPosition }, revokedAt: includeRevoked ? undefined : null },
      orderBy: { position: 'asc' },
      take,
    });
  }

  /** Null if there is no such token, or it has been revoked before. */
  async revoke(id: string, revokedBy: string): Promise<StoredToken | null> {
    const [revoked] = await this.db.client.token.updateManyAndReturn({
      where: { id, revokedAt: null },
      data: { hash: `revoked:${id}`, revokedAt: await this.db.now(), revokedBy },
    });
    return revoked ?? null;
  }
}
