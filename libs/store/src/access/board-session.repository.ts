import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { BoardSession } from '../generated/client.js';

@Injectable()
export class BoardSessionRepository {
  constructor(private readonly db: Database) {}

  /** Also drops the sessions that have expired, so that they cannot pile up. */
  async add(data: BoardSession): Promise<void> {
    await this.db.client.boardSession.deleteMany({ where: { expiresAt: { lte: await this.db.now() } } });
    await this.db.client.boardSession.create({ data });
  }

  async findLive(hash: string): Promise<BoardSession | null> {
    return this.db.client.boardSession.findFirst({ where: { hash, expiresAt: { gt: await this.db.now() } } });
  }

  async removeAllOf(credentialHash: string): Promise<void> {
    await this.db.client.boardSession.deleteMany({ where: { credentialHash } });
  }
}
