import { timingSafeEqual } from 'node:crypto';
import { ApiSettings } from '@app/config';
import type { Principal, Role } from '@app/contract';
import { hashOf, TenantRepository, TokenRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { unauthenticated } from './credentials.js';
import { type Identity, principalOf } from './grants.js';
import { identityOf } from './oidc-claims.js';
import { OidcIssuer } from './oidc-issuer.js';

const FIRST_ADMIN: Identity = {
  name: 'admin',
  credentialId: 'admin',
  person: 'admin',
  grants: [{ role: 'admin', tenant: null }],
};
/** A token's use is written once in this time, so that most requests only read. */
const LAST_USE_PRECISION_MS = 60_000;
const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

@Injectable()
export class Authenticator {
  private readonly adminHash: Buffer | null;
  readonly issuer: OidcIssuer | null;

  constructor(
    settings: ApiSettings,
    private readonly tokens: TokenRepository,
    private readonly tenants: TenantRepository,
  ) {
    this.adminHash = settings.adminToken === null ? null : Buffer.from(hashOf(settings.adminToken));
    this.issuer = settings.oidc && new OidcIssuer(settings.oidc);
  }

  /** Throws a `Problem` unless the token is good now. Nothing is cached, so a revocation holds at once everywhere. */
  async authenticate(token: string, tenant: string | null): Promise<Principal> {
    return principalOf(await this.identify(token), tenant);
  }

  async identify(token: string): Promise<Identity> {
    const hash = hashOf(token);
    if (!this.issuer || !JWT.test(token) || this.isFirstAdmin(hash)) return this.holderOf(hash);
    return identityOf(await this.issuer.verify(token), this.issuer.settings, this.tenants);
  }

  /** The holder of the first admin's token or of a stored one. Throws like `authenticate`. */
  async holderOf(hash: string): Promise<Identity> {
    if (this.isFirstAdmin(hash)) return FIRST_ADMIN;
    const found = await this.tokens.findByHash(hash);
    if (!found) throw unauthenticated('The token is not known, or was revoked. Ask an admin for a new one.');
    const { id, name, role, tenant, expiresAt, lastUsedAt, now } = found;
    if (expiresAt && expiresAt <= now) {
      throw unauthenticated(`The token expired at ${expiresAt.toISOString()}. Ask an admin for a new one.`);
    }
    if (now.getTime() - (lastUsedAt?.getTime() ?? 0) >= LAST_USE_PRECISION_MS) {
      // A database that takes no writes must still let people read.
      await this.tokens.noteUse(found).catch((error: unknown) => log.debug({ error }, "Could not note a token's use"));
    }
    return { name, credentialId: id, person: name, grants: [{ role: role as Role, tenant }] };
  }

  private isFirstAdmin(hash: string): boolean {
    return this.adminHash !== null && timingSafeEqual(this.adminHash, Buffer.from(hash));
  }
}
