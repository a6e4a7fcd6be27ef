import { hash } from 'node:crypto';
import { withDefaults } from '@app/commands';
import { ClusterPatch, CreateCluster } from '@app/contract';
import { type Cluster, mergePatch, type Plan, sameJson, toTime } from '@app/lifecycle';
import { parseOrRefuse } from '../http/index.js';

type Flat = Record<string, unknown>;

/** The fields of a cluster that a platform can set. Every other key is a parameter of the plan. */
export const CHANGEABLE_FIELDS = ['spec', 'labels', 'deletionProtection', 'expiresAt'];
const FIELDS = ['name', 'namespace', ...CHANGEABLE_FIELDS];

/** A broker has one flat object of parameters. A plan's own parameter wins over a field of its name, except `name`. */
function unflatten(flat: Flat, plan: Plan | null): Flat {
  const isField = (key: string): boolean => key === 'name' || (FIELDS.includes(key) && !plan?.parameters?.[key]);
  const { fields = [], parameters } = Object.groupBy(Object.entries(flat), ([key]) =>
    isField(key) ? 'fields' : 'parameters',
  );
  return { ...Object.fromEntries(fields), ...(parameters && { parameters: Object.fromEntries(parameters) }) };
}

/** It fits beside the longest name of a project. A repeat gets the same name, and so cannot make a second cluster. */
function generatedName(tenant: string, instanceId: string): string {
  return `c${hash('sha256', JSON.stringify([tenant, instanceId])).slice(0, 10)}`;
}

export function creationOf(flat: Flat, plan: Plan, tenant: string, instanceId: string): CreateCluster {
  const name = generatedName(tenant, instanceId);
  return parseOrRefuse(CreateCluster, {
    name,
    ...unflatten(flat, plan),
    plan: plan.name,
    tenant,
    externalId: instanceId,
  });
}

/** A platform may send all parameters again, so the name and the namespace are allowed if they stay as they are. */
export function patchOf(flat: Flat, plan: Plan | null, cluster: Cluster): ClusterPatch {
  const isRestated = (key: string, value: unknown): boolean =>
    (key === 'name' || key === 'namespace') && cluster[key] === value;
  const changes = Object.entries(unflatten(flat, plan)).filter(([key, value]) => !isRestated(key, value));
  return parseOrRefuse(ClusterPatch, Object.fromEntries(changes));
}

/** Whether the cluster already asks for all that the patch asks for. */
export function hasAll(cluster: Cluster, patch: ClusterPatch): boolean {
  const { spec, labels, terms } = cluster;
  const { deletionProtection = cluster.deletionProtection, expiresAt = cluster.expiresAt } = patch;
  const stored = { spec, labels, parameters: terms.parameters };
  const asked = { spec: patch.spec ?? {}, labels: patch.labels, parameters: patch.parameters };
  const merged = mergePatch(stored, JSON.parse(JSON.stringify(asked)) as typeof stored);
  return (
    sameJson({ labels: {}, parameters: {}, ...merged }, stored) &&
    deletionProtection === cluster.deletionProtection &&
    (expiresAt && toTime(expiresAt)) === cluster.expiresAt
  );
}

/** Whether what the request leaves out is as the plan gives it. Only a cluster that is still as it was made can tell. */
function hasNoMore(cluster: Cluster, request: CreateCluster, plan: Plan): boolean {
  if (cluster.operation?.type !== 'provision' || cluster.planRevision !== plan.revision) return true;
  const { spec, labels, deletionProtection, expiresAt, terms, createdAt } = cluster;
  const asked = withDefaults(request, plan, { labels: terms.tenantLabels }, createdAt);
  return sameJson(asked, { spec, labels, deletionProtection, expiresAt });
}

export function isSameCreation(cluster: Cluster, request: CreateCluster, plan: Plan): boolean {
  const { name, namespace = cluster.namespace, parameters = {} } = request;
  const choseNoMore = Object.keys(cluster.terms.parameters).every((key) => key in parameters);
  return (
    sameJson([name, plan.name, namespace], [cluster.name, cluster.plan, cluster.namespace]) &&
    choseNoMore &&
    // In a create, null asks for the plan's expiry.
    hasAll(cluster, { ...request, expiresAt: request.expiresAt ?? undefined }) &&
    hasNoMore(cluster, request, plan)
  );
}

export function parametersOf({ name, namespace, labels, deletionProtection, expiresAt, terms }: Cluster): Flat {
  return { namespace, labels, deletionProtection, expiresAt: expiresAt ?? undefined, ...terms.parameters, name };
}
