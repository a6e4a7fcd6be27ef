import type { Cluster } from '../model/cluster.js';
import type { JsonObject } from '../model/json.js';
import { poolsIn } from '../model/running-facts.js';

/** Gardener takes no larger `maximum`, and a sum of larger ones could overflow. */
const MAX_INT32 = 2 ** 31 - 1;

/** What one tenant may use. A field that is left out restricts nothing. */
export interface Tenant {
  name: string;
  namespaces?: string[];
  plans?: string[];
  limits: Partial<Usage> & { deletionsPerHour?: number };
  labels: Record<string, string>;
  groups: { provisioner: string[]; viewer: string[] };
}

export interface Usage {
  clusters: number;
  nodes: number;
}

/** Stands for a tenant that has no resource. */
export function unrestrictedTenant(name: string): Tenant {
  return { name, limits: {}, labels: {}, groups: { provisioner: [], viewer: [] } };
}

/** The sum of the pools' `maximum`. A negative one counts as 0, so that it cannot make room for another pool. */
export function nodesOf(spec: JsonObject): number {
  return poolsIn(spec).reduce(
    (sum, { maximum }) => sum + (typeof maximum === 'number' ? Math.min(Math.max(maximum, 0), MAX_INT32) : 0),
    0,
  );
}

/** What is asked for or what the Shoot has, whichever is more, since a shrink may never reach the Shoot. */
export function heldNodes({ spec, shoot }: Cluster): number {
  return Math.max(nodesOf(spec), shoot ? nodesOf(shoot.spec) : 0);
}

/** The limit that `added` would go beyond. What does not grow is never refused, even above a lowered limit. */
export function exceededLimit({ limits }: Tenant, usage: Usage, added: Usage): keyof Usage | undefined {
  return (['clusters', 'nodes'] as const).find(
    (kind) => added[kind] > 0 && usage[kind] + added[kind] > (limits[kind] ?? Infinity),
  );
}
