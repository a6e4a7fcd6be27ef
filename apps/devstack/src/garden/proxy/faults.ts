import { jsonReply, type RawReply } from '../kube/http.js';
import { failure } from '../kube/status.js';
import type { AuditEntry, GardenRequest } from './audit.js';

/** What a hook does to a request. To delay it, or to run code just before it is applied, await in the hook. */
export interface Interference {
  /** Answers in the garden's place. With no body it is a Status that names no object; a string is sent as text. */
  respond?: { status: number; retryAfterSeconds?: number; body?: unknown; headers?: Record<string, string> };
  /** Cuts the connection, and the request is never applied. */
  dropRequest?: boolean;
  /** Runs once the request is applied and logged, before the client hears of it. */
  after?: (entry: AuditEntry) => unknown;
  /** Applies the request, then cuts the connection. */
  dropReply?: boolean;
}

export type Interceptor = (request: GardenRequest) => Interference | void | Promise<Interference | void>;

export function injectedReply({
  status,
  retryAfterSeconds,
  body,
  headers: given,
}: NonNullable<Interference['respond']>): RawReply {
  const headers = { ...given, ...(retryAfterSeconds !== undefined && { 'retry-after': String(retryAfterSeconds) }) };
  if (typeof body === 'string') return { status, headers: { 'content-type': 'text/plain', ...headers }, body };
  return jsonReply(status, body ?? failure(status, `the dev garden was told to answer ${status}`), headers);
}
