import { randomBytes } from 'node:crypto';
import { unescape } from 'node:querystring';
import { DomainError } from '@app/commands';
import { Tenant } from '@app/contract';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../http/index.js';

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

/** The tenant that the caller wants to act in. It is percent-encoded, since a header holds only ASCII. */
export function namedTenantOf({ headers }: FastifyRequest): string | null {
  const tenant = unescape(String(headers['shootkeeper-tenant'] ?? ''));
  if (tenant === '') return null;
  if (Tenant.safeParse(tenant).success) return tenant;
  throw DomainError.invalidField('Shootkeeper-Tenant', "must be one tenant's name");
}

export function basicPasswordOf({ headers }: FastifyRequest): string | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (encoded === undefined) return undefined;
  const pair = Buffer.from(encoded, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}
