import type { AuditEntry, GardenRequest } from '../../../apps/devstack/src/garden/index.js';

/** The `nth` write of this kind that the garden carries out in a journey, counting from 0. */
export interface Point {
  kind: string;
  nth: number;
}

const READS = ['get', 'list', 'watch'];
/** These differ from one cluster to the next. */
const BONDS = ['uid', 'resourceVersion'];

export const isWrite = ({ verb, resource }: GardenRequest) => resource === 'shoots' && !READS.includes(verb);

export const wasCarriedOut = ({ code, injected }: AuditEntry) => code >= 200 && code < 300 && !injected;

/** What a write does, in a form that is the same for every cluster. */
export function kindOf({ verb, subresource, body }: GardenRequest): string {
  if (verb !== 'patch') return [verb, subresource].filter(Boolean).join(' ');
  return `patch ${JSON.stringify(body, (key, value) => (BONDS.includes(key) ? undefined : value))}`;
}

export function pointsOf(kinds: string[]): Point[] {
  return kinds.map((kind, index) => ({ kind, nth: kinds.slice(0, index).filter((each) => each === kind).length }));
}
