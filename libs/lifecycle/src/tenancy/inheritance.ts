import type { Cluster } from '../model/cluster.js';
import { fieldOf, type JsonObject, type Path, sameJson } from '../model/json.js';
import { factsOf } from '../model/observation.js';
import type { Plan, Scalar } from '../model/plan.js';
import type { Time } from '../model/time.js';
import { changedPaths, copyPaths, missingItem, startsWith, valueAt, withValue } from '../spec/paths.js';
import { isAbove } from '../spec/versions.js';
import { defaultExpiry } from './lifetime.js';
import { isLocked, type Lockable } from './locks.js';
import { isSettable, parametersOf, specWithParameters } from './parameters.js';
import type { Tenant } from './tenant.js';

/** No revision wakes a cluster or puts it to sleep. */
const POWER = ['hibernation', 'enabled'];

type Labels = Record<string, string>;
/** The revision of a plan that a cluster was last brought to. */
export type Base = Pick<Plan, 'spec' | 'policy' | 'labels' | 'parameters'>;

/** What a cluster has if its caller chooses nothing. */
export function defaultsOf(plan: Plan | null, tenant: Pick<Tenant, 'labels'>, createdAt: Time): Lockable {
  return {
    spec: plan?.spec ?? {},
    labels: { ...plan?.labels, ...tenant.labels },
    annotations: {},
    deletionProtection: plan?.deletionProtection ?? false,
    expiresAt: defaultExpiry(plan, createdAt),
  };
}

export function isOutdated(
  { planRevision }: Pick<Cluster, 'planRevision'>,
  plan: Pick<Plan, 'revision'> | null,
): boolean {
  return plan !== null && planRevision !== plan.revision;
}

/**
 * A cluster's spec under `plan`. Where the cluster differs from its base, that is its own choice, and it stays. The
 * plan wins only where it has changed a field that it does not let a caller set, or has removed the field's pool.
 * What only the plan that the cluster has `left` let a caller choose does not come along.
 */
export function specUnder(
  plan: Plan,
  base: Base,
  cluster: Cluster,
  left: Plan | null = null,
): { spec: JsonObject; parameters: Record<string, Scalar> } {
  const offered = parametersOf(plan).filter(({ name }) => Object.hasOwn(cluster.terms.parameters, name));
  const parameters = Object.fromEntries(offered.map(({ name }) => [name, cluster.terms.parameters[name]!]));
  // A parameter keeps its value under its name, even if the plan now puts that value in another field.
  const carried = parametersOf(base).filter(({ name }) => Object.hasOwn(parameters, name));
  const isLeftAlone = (path: Path): boolean =>
    sameJson(valueAt(base.spec, path), valueAt(plan.spec, path)) && !(left && isSettable(left, path));
  const stays = (path: Path): boolean =>
    !carried.some(({ at }) => startsWith(path, at)) &&
    !missingItem(plan.spec, path.slice(0, -1)) &&
    (isSettable(plan, path) || isLeftAlone(path));
  const merged = copyPaths(cluster.spec, plan.spec, changedPaths(base.spec, cluster.spec).filter(stays)) as JsonObject;
  // Copying only the differences keeps the order of the cluster's pools.
  const target = specWithParameters(plan, merged, parameters);
  const spec = copyPaths(
    target,
    cluster.spec,
    changedPaths(cluster.spec, target).filter((path) => !sameJson(path, POWER)),
  ) as JsonObject;
  return { spec: withoutDowngrade(spec, cluster), parameters };
}

/** Kubernetes cannot go back, so a cluster that is already past its plan's version keeps its own. */
function withoutDowngrade(spec: JsonObject, cluster: Cluster): JsonObject {
  const path = ['kubernetes', 'version'];
  const isPast = isAbove(cluster.shoot && factsOf(cluster.shoot).kubernetesVersion, valueAt(spec, path));
  return isPast ? withValue(spec, path, valueAt(cluster.spec, path)) : spec;
}

/**
 * A cluster's labels once its plan's labels go from `base` to `plan`, and its tenant's become `tenantLabels`. A label
 * that the cluster has changed stays, unless the plan or the tenant changes it too and locks it.
 */
export function labelsUnder(
  plan: Pick<Plan, 'labels' | 'locked'> | null,
  base: Pick<Base, 'labels'> | null,
  tenantLabels: Labels,
  cluster: Cluster,
): Labels {
  const before = { ...base?.labels, ...cluster.terms.tenantLabels };
  const after = { ...plan?.labels, ...tenantLabels };
  const isNewlyTheTenants = (key: string): boolean =>
    Object.hasOwn(tenantLabels, key) && fieldOf(cluster.terms.tenantLabels, key) !== tenantLabels[key];
  const follows = (key: string): boolean => {
    if (isNewlyTheTenants(key)) return true;
    if (fieldOf(before, key) === fieldOf(after, key)) return false;
    return fieldOf(cluster.labels, key) === fieldOf(before, key) || isLocked(plan?.locked ?? [], null, ['labels', key]);
  };
  const paths = Object.keys({ ...before, ...after })
    .filter(follows)
    .map((key) => [key]);
  return copyPaths(after, cluster.labels, paths) as Labels;
}
