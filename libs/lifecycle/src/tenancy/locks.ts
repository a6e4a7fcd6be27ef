import type { Cluster } from '../model/cluster.js';
import { type Json, type Path, sameJson } from '../model/json.js';
import type { Plan } from '../model/plan.js';
import { pathFault } from '../spec/fields.js';
import { hasValueAt, parsePath, valueAt } from '../spec/paths.js';
import { parametersOf } from './parameters.js';

/** The fields of a cluster that a lock can name. */
export type Lockable = Pick<Cluster, 'spec' | 'labels' | 'annotations' | 'deletionProtection' | 'expiresAt'>;

/** What only an admin may change on a cluster: what its plan locks, what an admin locked, and its tenant's labels. */
export function locksOf({ terms }: Pick<Cluster, 'terms'>, plan: Pick<Plan, 'locked'> | null): string[] {
  const tenantLabels = Object.keys(terms.tenantLabels).map((key) => `labels.${key}`);
  return [...new Set([...(plan?.locked ?? []), ...terms.locked, ...tenantLabels])];
}

/** The paths of a cluster that a lock covers. A label's key may have dots in it, so it is not split. */
function pathsOf(lock: string, plan: Pick<Plan, 'parameters'> | null): Path[] {
  const [, root = '', key] = /^([^.]*)(?:\.(.*))?$/.exec(lock) ?? [];
  if (root === 'spec') return [parsePath(lock)];
  if (root !== 'parameters') return [key === undefined ? [root] : [root, key]];
  const named = parametersOf(plan ?? {}).filter(({ name }) => key === undefined || key === name);
  return named.map(({ at }) => ['spec', ...at]);
}

/** Why a lock would cover nothing, or null if it covers something. */
export function lockFault(lock: string, plan: Pick<Plan, 'parameters'> | null, spec: Json): string | null {
  const [path] = pathsOf(lock, plan);
  if (!path) return 'names no parameter of the plan';
  const [root, ...inSpec] = path;
  return root === 'spec' && !hasValueAt(spec, inSpec) ? pathFault(inSpec) : null;
}

/** The part of a lock that lies below `path`. It is empty if the lock covers all of the path, and null if they part. */
function below(lock: Path, path: Path): Path | null {
  let rest = lock;
  for (const segment of path) {
    if (rest.length === 0) break;
    if (sameJson(segment, rest[0])) rest = rest.slice(1);
    else if (typeof segment === 'string' || typeof rest[0] !== 'string') return null;
  }
  return rest;
}

/** Whether one of these locks covers all of a path, such as `['expiresAt']` or `['spec', 'region']`. */
export function isLocked(locks: string[], plan: Pick<Plan, 'parameters'> | null, path: Path): boolean {
  return locks.some((lock) => pathsOf(lock, plan).some((locked) => below(locked, path)?.length === 0));
}

/**
 * The locks that a write breaks. It is judged by the paths that it writes and not by the words of the request, so a
 * null, a replaced parent and a value that is restated over someone else's change all count.
 */
export function brokenLocks(
  locks: string[],
  plan: Plan | null,
  { before, after, written }: { before: Lockable; after: Lockable; written: Path[] },
): string[] {
  const settings = (['deletionProtection', 'expiresAt'] as const).filter((key) => before[key] !== after[key]);
  const paths = [...written, ...settings.map((key) => [key])];
  const breaks = (locked: Path, path: Path): boolean => {
    const rest = below(locked, path);
    if (rest === null || rest.length === 0) return rest !== null;
    return [before, after].some((side) => hasValueAt(valueAt(side, path), rest));
  };
  return locks.filter((lock) => pathsOf(lock, plan).some((locked) => paths.some((path) => breaks(locked, path))));
}
