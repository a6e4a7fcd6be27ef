import { randomBytes } from 'node:crypto';
import type { Principal } from '@app/contract';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../http/index.js';

export interface Identity {
  principal: Principal;
  /** Only an OIDC token has one. */
  expiresAt?: Date;
}

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

export function unauthenticated(detail: string): Problem {
  return new Problem(401, 'unauthenticated', detail);
}

export function bearerTokenOf({ headers }: FastifyRequest): string {
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (token === undefined) throw unauthenticated('Send a token in the header "Authorization: Bearer <token>".');
  return token;
}

export function basicPasswordOf({ headers }: FastifyRequest): string | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (encoded === undefined) return undefined;
  const pair = Buffer.from(encoded, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}
