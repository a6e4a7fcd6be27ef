import { GardenError } from '../garden-error.js';
import type { Admission } from './rate-limiter.js';

export interface Cancellable {
  signal?: AbortSignal;
}

export interface Guarded extends Cancellable {
  /** Asked at the last moment, after any wait for the rate limit. If it gives a reason, nothing is sent. */
  veto?: () => string | undefined;
  lane?: Admission['lane'];
  /** Is given the text of each `Warning` header, whether the request succeeds or is refused. */
  onWarning?: (text: string) => void;
}

export const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'apply', 'delete'] as const;
export type Verb = (typeof VERBS)[number];

/** A collection in a Kubernetes API or, with a name, one object. The core group is the empty string. */
export interface Target {
  group: string;
  version: string;
  resource: string;
  namespace?: string;
  name?: string;
  subresource?: string;
}

export interface Call extends Guarded {
  verb: Verb;
  /** A string is a path outside the resources, such as `/version`. */
  target: Target | string;
  /** Completes "Cannot ...", as in "delete Shoot garden-dev/demo". */
  action: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: object;
  accept?: string;
  /** Skips the rate limit, though not a `Retry-After`. */
  unmetered?: boolean;
}

export const FIELD_MANAGER = 'shootkeeper';

export const METHODS: Record<Verb, string> = {
  get: 'GET',
  list: 'GET',
  watch: 'GET',
  create: 'POST',
  update: 'PUT',
  patch: 'PATCH',
  apply: 'PATCH',
  delete: 'DELETE',
};

export function contentTypeOf({ verb }: Call): string {
  if (verb === 'apply') return 'application/apply-patch+yaml';
  return verb === 'patch' ? 'application/merge-patch+json' : 'application/json';
}

export function changesState(call: Call): boolean {
  return METHODS[call.verb] !== 'GET' && call.query?.dryRun === undefined;
}

export function pathOf(call: Call): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(call.query ?? {})) if (value !== undefined) query.set(key, String(value));
  const path = typeof call.target === 'string' ? call.target : resourcePath(call, call.target);
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}

export function groupPath({ group, version }: { group: string; version: string }): string {
  return `${group ? `/apis/${encodeURIComponent(group)}` : '/api'}/${encodeURIComponent(version)}`;
}

function resourcePath(call: Call, target: Target): string {
  const segments = target.namespace === undefined ? [] : ['namespaces', target.namespace];
  segments.push(target.resource);
  if (!['list', 'watch', 'create'].includes(call.verb) || target.subresource) segments.push(target.name ?? '');
  if (target.subresource) segments.push(target.subresource);
  // Such a name addresses something else: a DELETE with an empty one would take the whole collection.
  const unusable = segments.find((segment) => /^\.{0,2}$|\//.test(segment) || !segment.isWellFormed());
  if (unusable !== undefined) throw notSent(call.action, `${JSON.stringify(unusable)} cannot be a name`);
  return `${groupPath(target)}/${segments.map(encodeURIComponent).join('/')}`;
}

/** A request that is refused here, because sending it could do harm. */
export function notSent(action: string, cause: string): GardenError {
  return new GardenError(`Cannot ${action}: ${cause}. Nothing was sent.`, { kind: 'invalid', gardenMessage: cause });
}
