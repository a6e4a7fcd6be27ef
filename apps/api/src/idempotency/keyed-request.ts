import { hash } from 'node:crypto';
import { DomainError } from '@app/commands';
import { canonicalJson, isObject } from '@app/lifecycle';
import type { KeyUse, ScopedKey } from '@app/store';
import type { FastifyRequest } from 'fastify';
import { Problem } from '../http/index.js';

export interface KeyedRequest {
  id: ScopedKey;
  /** The same for the same request as JSON or YAML, and whatever the order of its keys. */
  fingerprint: string;
}

/** A dry run stores nothing, so its key stays free for the real request. */
function isDryRun({ query, body }: FastifyRequest): boolean {
  return (isObject(query) && query.dryRun === 'true') || (isObject(body) && body.dryRun === true);
}

/** Null if the request has no `Idempotency-Key`, or the key does not apply to it. */
export function keyedRequestOf(request: FastifyRequest): KeyedRequest | null {
  const { method, principal, headers, routeOptions, params, query, body } = request;
  const key = headers['idempotency-key'];
  if (method !== 'POST' || key === undefined || !principal || isDryRun(request)) return null;
  if (typeof key !== 'string' || !/^[\x20-\x7e]{1,255}$/.test(key)) {
    throw DomainError.invalidField('Idempotency-Key', 'must be 1 to 255 printable ASCII characters, such as a UUID');
  }
  return {
    id: { role: principal.role, tenant: principal.tenant ?? '', key },
    fingerprint: hash('sha256', canonicalJson([routeOptions.url, params, query, body ?? {}])),
  };
}

/** The answer that this request has had already, if any. Refuses a key that another request has used. */
export function earlierAnswer({ fingerprint }: KeyedRequest, first: KeyUse | null): string | null {
  if (!first || first.fingerprint === fingerprint) return first?.answer ?? null;
  const detail = 'This Idempotency-Key was used for another request in the last 24 hours. Use a new key for each.';
  throw new Problem(422, 'idempotency_key_reused', detail);
}
