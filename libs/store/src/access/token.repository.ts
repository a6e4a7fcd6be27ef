import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { lookup } from '../database/lookups.js';
import type { Token } from '../generated/client.js';

export type StoredToken = Token;
type NewToken = Pick<Token, 'hash' | 'name' | 'role' | 'tenant' | 'createdBy' | 'expiresAt'>;
/** `now` is PostgreSQL's time at the look-up. */
export type FoundToken = Pick<Token, 'id' | 'name' | 'role' | 'tenant' | 'expiresAt' | 'lastUsedAt'> & { now: Date };

const BY_HASH = lookup<
  Pick<Token, 'id' | 'name' | 'role' | 'tenant'> & { expiresAt: string | null; lastUsedAt: string | null; now: string }
>`
  SELECT json_build_object('id', id, 'name', name, 'role', role, 'tenant', tenant, 'expiresAt', expires_at,
    'lastUsedAt', last_used_at, 'now', now())
  FROM tokens WHERE hash = k.key`;

const dateOf = (time: string | null): Date | null => (time === null ? null : new Date(time));

@Injectable()
export class TokenRepository {
  constructor(private readonly db: Database) {}

  add(data: NewToken): Promise<StoredToken> {
    return this.db.client.token.create({ data });
  }

  async findByHash(hash: string): Promise<FoundToken | null> {
    const found = await this.db.look(BY_HASH, hash);
    if (!found) return null;
    const { expiresAt, lastUsedAt, now } = found;
    return { ...found, expiresAt: dateOf(expiresAt), lastUsedAt: dateOf(lastUsedAt), now: new Date(now) };
  }

  /** Those of the hashes whose tokens are neither revoked nor expired. */
  async usableAmong(hashes: string[]): Promise<Set<string>> {
    const isUnexpired = [{ expiresAt: null }, { expiresAt: { gt: await this.db.now() } }];
    const where = { hash: { in: hashes }, OR: isUnexpired };
    const rows = await this.db.client.token.findMany({ where, select: { hash: true } });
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
