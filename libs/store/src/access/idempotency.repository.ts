import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';

export interface ScopedKey {
  role: string;
  tenant: string;
  key: string;
}

/** What the first request with a key stored. A batch has no answer until its last part is done. */
export interface KeyUse {
  fingerprint: string;
  answer: string | null;
}

const PRUNE_BATCH = 5000;

@Injectable()
export class IdempotencyRepository {
  constructor(private readonly db: Database) {}

  /**
   * Takes the key for 24 hours and gives null, or gives what its first request stored. Call it in a transaction: a
   * concurrent repeat then waits here until the first has committed or rolled back.
   */
  async claim(id: ScopedKey, fingerprint: string): Promise<KeyUse | null> {
    const claimed = await this.db.client.$executeRaw`
      INSERT INTO idempotency_keys (role, tenant, key, fingerprint, expires_at)
      VALUES (${id.role}, ${id.tenant}, ${id.key}, ${fingerprint}, now() + interval '24 hours')
      ON CONFLICT (role, tenant, key) DO UPDATE
        SET fingerprint = excluded.fingerprint, answer = NULL, expires_at = excluded.expires_at
        WHERE idempotency_keys.expires_at <= now()`;
    return claimed > 0 ? null : this.db.client.idempotencyKey.findUniqueOrThrow({ where: { role_tenant_key: id } });
  }

  /** Looks without taking the key, and waits for nobody. */
  async find(id: ScopedKey): Promise<KeyUse | null> {
    return this.db.client.idempotencyKey.findFirst({ where: { ...id, expiresAt: { gt: await this.db.now() } } });
  }

  async findPart(id: ScopedKey, part: string): Promise<string | null> {
    return (await this.db.client.idempotencyPart.findFirst({ where: { ...id, part } }))?.result ?? null;
  }

  async savePart(id: ScopedKey, part: string, result: string): Promise<void> {
    await this.db.client.idempotencyPart.createMany({ data: { ...id, part, result } });
  }

  async dropParts(id: ScopedKey): Promise<void> {
    await this.db.client.idempotencyPart.deleteMany({ where: id });
  }

  async saveAnswer(id: ScopedKey, answer: string): Promise<void> {
    await this.db.client.idempotencyKey.updateMany({ where: id, data: { answer } });
  }

  async pruneExpired(): Promise<void> {
    let removed: number;
    do {
      removed = await this.db.client.$executeRaw`
        DELETE FROM idempotency_keys WHERE (role, tenant, key) IN (
          SELECT role, tenant, key FROM idempotency_keys WHERE expires_at <= now()
          LIMIT ${PRUNE_BATCH} FOR UPDATE SKIP LOCKED)`;
    } while (removed === PRUNE_BATCH);
  }
}
