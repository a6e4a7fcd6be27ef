import { setTimeout as sleep } from 'node:timers/promises';
import { hashOf, isDatabaseUnavailable, TokenRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Authenticator } from '../auth/index.js';

const CHECK_INTERVAL_MS = 1000;
/** Tokens that are not stored, such as OIDC's, are verified one by one. With more than this many, they take turns. */
const VERIFIED_PER_CHECK = 100;

interface Watched {
  hash: string;
  /** Each with the tenant that it follows. */
  streams: Map<AbortController, string | null>;
  verifiedAt: number;
  expiresAt?: Date;
}

/** A stream outlives the check at its start. This checks the tokens of all streams again, with one query. */
@Injectable()
export class TokenWatch {
  private readonly byToken = new Map<string, Watched>();
  private isWatching = false;

  constructor(
    private readonly authenticator: Authenticator,
    private readonly tokens: TokenRepository,
  ) {}

  /** Aborts `stream` when the token has been revoked, has expired, or has lost its role in `tenant`. */
  guard(token: string, tenant: string | null, stream: AbortController): void {
    if (stream.signal.aborted) return;
    const watched = this.byToken.get(token) ?? { hash: hashOf(token), streams: new Map(), verifiedAt: 0 };
    this.byToken.set(token, watched);
    watched.streams.set(stream, tenant);
    stream.signal.addEventListener('abort', () => {
      watched.streams.delete(stream);
      if (watched.streams.size === 0) this.byToken.delete(token);
    });
    if (!this.isWatching) void this.watch();
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    while (this.byToken.size > 0) {
      await sleep(CHECK_INTERVAL_MS, undefined, { ref: false });
      // No events flow while PostgreSQL is down, so the streams may wait for it.
      await this.checkAll().catch(() => {});
    }
    this.isWatching = false;
  }

  private async checkAll(): Promise<void> {
    const usable = await this.tokens.usableAmong([...this.byToken.values()].map(({ hash }) => hash));
    const doubted = [...this.byToken].filter(([, { hash }]) => !usable.has(hash));
    doubted.sort(([, a], [, b]) => a.verifiedAt - b.verifiedAt);
    for (const [index, [token, watched]] of doubted.entries()) {
      const hasExpired = watched.expiresAt !== undefined && watched.expiresAt <= new Date();
      if (index < VERIFIED_PER_CHECK || hasExpired) await this.verify(token, watched);
    }
  }

  private async verify(token: string, watched: Watched): Promise<void> {
    watched.verifiedAt = performance.now();
    try {
      const { expiresAt, grants } = await this.authenticator.identify(token);
      watched.expiresAt = expiresAt;
      for (const [stream, tenant] of watched.streams) {
        if (!grants.some((grant) => grant.tenant === null || grant.tenant === tenant)) stream.abort();
      }
    } catch (error) {
      if (!isDatabaseUnavailable(error)) watched.streams.forEach((_tenant, stream) => stream.abort());
    }
  }
}
