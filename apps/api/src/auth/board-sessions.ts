import type { Principal } from '@app/contract';
import { hashOf, BoardSessionRepository, Database } from '@app/store';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../http/index.js';
import { Authenticator } from './authenticator.js';
import { bearerTokenOf, newSecret } from './credentials.js';
import { principalOf } from './grants.js';

export const BOARD_PATH = '/admin/queues';

const COOKIE = 'shootkeeper_board';
const LIFETIME_MS = 8 * 3600 * 1000;

function cookieFor(request: FastifyRequest, value: string, maxAge: number): string {
  const secure = request.protocol === 'https' || String(request.headers['x-forwarded-proto']).startsWith('https');
  return request.server.serializeCookie(COOKIE, value, {
    path: BOARD_PATH,
    maxAge,
    httpOnly: true,
    sameSite: 'strict',
    secure,
  });
}

/** Cookies for Bull Board. One holds a secret of its own, never the token, and opens nothing else. */
@Injectable()
export class BoardSessions {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly sessions: BoardSessionRepository,
    private readonly db: Database,
  ) {}

  /** Gives the `Set-Cookie` value. */
  async start(request: FastifyRequest): Promise<string> {
    const token = bearerTokenOf(request);
    const { name, expiresAt } = await this.authenticator.identify(token);
    const now = (await this.db.now()).getTime();
    const lifetimeMs = Math.max(0, Math.min(LIFETIME_MS, (expiresAt?.getTime() ?? Infinity) - now));
    const secret = newSecret();
    await this.sessions.add({
      hash: hashOf(secret),
      credentialHash: hashOf(token),
      oidcName: expiresAt ? name : null,
      expiresAt: new Date(now + lifetimeMs),
    });
    return cookieFor(request, secret, Math.floor(lifetimeMs / 1000));
  }

  /** Ends every session of the request's token, since the cookie is not sent to this path. */
  async end(request: FastifyRequest): Promise<string> {
    await this.sessions.removeAllOf(hashOf(bearerTokenOf(request)));
    return cookieFor(request, '', 0);
  }

  /** Null if there is no session, or it has ended, or its token has ended. */
  async callerOf(request: FastifyRequest): Promise<Principal | null> {
    const secret = request.server.parseCookie(request.headers.cookie ?? '')[COOKIE];
    const session = secret && (await this.sessions.findLive(hashOf(secret)));
    if (!session) return null;
    const name = session.oidcName;
    // The board changes nothing, so the least role that opens it will do.
    if (name !== null) return { name, role: 'operator', tenant: null, credentialId: name, person: name };
    return this.authenticator.holderOf(session.credentialHash).then(
      (identity) => principalOf(identity, null),
      (error: unknown) => {
        if (error instanceof Problem) return null;
        throw error;
      },
    );
  }
}
