import {
  DEFAULT_TENANT,
  type IssuedToken,
  type PageQuery,
  type Principal,
  type Role,
  type Token,
  type TokenInput,
  type TokenList,
} from '@app/contract';
import { hashOf, type StoredToken, TokenRepository } from '@app/store';
import { log } from '@app/telemetry';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { paginate, Problem } from '../http/index.js';
import { newSecret } from './credentials.js';

/** Lets secret scanners tell a token from other random text. */
const TOKEN_PREFIX = 'skt_';

function viewOf({ id, name, role, tenant, createdAt, createdBy }: StoredToken): Token {
  return { id, name, role: role as Role, tenant, createdAt: createdAt.toISOString(), createdBy };
}

@Injectable()
export class TokensService {
  constructor(private readonly tokens: TokenRepository) {}

  async issue(caller: Principal, { name, role, tenant }: TokenInput): Promise<IssuedToken> {
    const token = TOKEN_PREFIX + newSecret();
    const stored = await this.tokens.add({
      hash: hashOf(token),
      name,
      role,
      tenant: tenant ?? (role === 'provisioner' ? DEFAULT_TENANT : null),
      createdBy: caller.name,
    });
    const view = viewOf(stored);
    log.info({ issued: view }, 'Issued a token');
    return { ...view, token };
  }

  list(query: PageQuery): Promise<TokenList> {
    return paginate(query, {
      position: z.int(),
      positionOf: (token: StoredToken) => Number(token.position),
      fetch: (after, take) => this.tokens.list(after ?? 0, take),
      view: viewOf,
    });
  }

  async get(id: string): Promise<Token> {
    const stored = await this.tokens.find(id);
    if (!stored) throw Problem.notFound('No token has this id. It may have been revoked already.');
    return viewOf(stored);
  }

  async revoke(caller: Principal, id: string): Promise<Token> {
    const revoked = await this.get(id);
    await this.tokens.remove(id);
    log.info({ revoked, actor: caller.name }, 'Revoked a token');
    return revoked;
  }
}
