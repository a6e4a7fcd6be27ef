import { DomainError, Entitlements } from '@app/commands';
import {
  DEFAULT_TENANT,
  type IssuedToken,
  type Principal,
  type Role,
  type Token,
  type TokenInput,
  type TokenList,
  type TokenListQuery,
  type TokenQuery,
} from '@app/contract';
import { AuditRepository, Database, hashOf, type StoredToken, TokenRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate } from '../http/index.js';
import { newSecret } from './credentials.js';

/** Lets secret scanners tell a token from other random text. */
const TOKEN_PREFIX = 'skt_';

function viewOf(token: StoredToken): Token {
  const { id, name, role, tenant, createdBy, revokedBy } = token;
  return {
    ...{ id, name, role: role as Role, tenant, createdAt: token.createdAt.toISOString(), createdBy },
    expiresAt: token.expiresAt?.toISOString() ?? null,
    lastUsedAt: token.lastUsedAt?.toISOString() ?? null,
    revokedAt: token.revokedAt?.toISOString() ?? null,
    revokedBy,
  };
}

const noSuchToken = (): DomainError =>
  DomainError.notFound('No token in use has this id. To see a revoked one, GET it with ?includeRevoked=true.');

@Injectable()
export class TokensService {
  constructor(
    private readonly db: Database,
    private readonly tokens: TokenRepository,
    private readonly audit: AuditRepository,
    private readonly entitlements: Entitlements,
  ) {}

  issue(caller: Principal, { name, role, ...input }: TokenInput): Promise<IssuedToken> {
    const token = TOKEN_PREFIX + newSecret();
    const tenant = input.tenant ?? (role === 'provisioner' ? DEFAULT_TENANT : null);
    const expiresAt = input.expiresAt ? new Date(input.expiresAt) : null;
    return this.db.transaction(async () => {
      if (expiresAt && expiresAt <= (await this.db.now()))
        throw DomainError.invalidField('expiresAt', 'must be in the future');
      if (tenant !== null) await this.entitlements.require(tenant);
      const after = viewOf(
        await this.tokens.add({ hash: hashOf(token), name, role, tenant, expiresAt, createdBy: caller.name }),
      );
      await this.audit.record(caller, { kind: 'token', name, action: 'create', tenant, before: null, after });
      return { ...after, token };
    });
  }

  list(query: TokenListQuery): Promise<TokenList> {
    return paginate(query, {
      position: z.int(),
      positionOf: (token: StoredToken) => Number(token.position),
      fetch: (after, take) => this.tokens.list(after ?? 0, take, query.includeRevoked),
      view: viewOf,
    });
  }

  async get(id: string, { includeRevoked }: TokenQuery): Promise<Token> {
    const stored = await this.tokens.find(id);
    if (!stored || (stored.revokedAt && !includeRevoked)) throw noSuchToken();
    return viewOf(stored);
  }

  revoke(caller: Principal, id: string): Promise<Token> {
    return this.db.transaction(async () => {
      const revoked = await this.tokens.revoke(id, caller.name);
      if (!revoked) throw noSuchToken();
      const after = viewOf(revoked);
      const { name, tenant } = after;
      const before = { ...after, revokedAt: null, revokedBy: null };
      await this.audit.record(caller, { kind: 'token', name, action: 'revoke', tenant, before, after });
      return after;
    });
  }
}
