import { timingSafeEqual } from 'node:crypto';
import { ApiSettings } from '@app/config';
import type { Principal, Role } from '@app/contract';
import { hashOf, TokenRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { type Identity, unauthenticated } from './credentials.js';
import { OidcVerifier } from './oidc-verifier.js';

const FIRST_ADMIN: Principal = { name: 'admin', role: 'admin', tenant: null, credentialId: 'admin', person: 'admin' };
const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

@Injectable()
export class Authenticator {
  private readonly adminHash: Buffer | null;
  private readonly oidc: OidcVerifier | null;

  constructor(
    settings: ApiSettings,
    private readonly tokens: TokenRepository,
  ) {
    this.adminHash = settings.adminToken === null ? null : Buffer.from(hashOf(settings.adminToken));
    this.oidc = settings.oidc && new OidcVerifier(settings.oidc);
  }

  /** Throws a `Problem` unless the token is good now. Nothing is cached, so a revocation holds at once everywhere. */
  async authenticate(token: string): Promise<Identity> {
    const hash = hashOf(token);
    if (this.oidc && JWT.test(token) && !this.isFirstAdmin(hash)) return this.oidc.verify(token);
    const principal = await this.findByHash(hash);
    if (!principal) throw unauthenticated('The token is not known, or was revoked. Ask an admin for a new one.');
    return { principal };
  }

  async findByHash(hash: string): Promise<Principal | null> {
    if (this.isFirstAdmin(hash)) return FIRST_ADMIN;
    const stored = await this.tokens.findByHash(hash);
    if (!stored) return null;
    const { id, name, role, tenant } = stored;
    return { name, role: role as Role, tenant, credentialId: id, person: name };
  }

  private isFirstAdmin(hash: string): boolean {
    return this.adminHash !== null && timingSafeEqual(this.adminHash, Buffer.from(hash));
  }
}
