import type { ClusterPatch } from '@app/contract';
import {
  type Change,
  chosenParameters,
  type Cluster,
  type JsonObject,
  mergePatch,
  type Moment,
  namedPaths,
  parameterFaults,
  parametersOf,
  type ParameterValues,
  type Plan,
  rebind,
  refuseIf,
  sameJson,
  specWithParameters,
  type Time,
  toTime,
  type Update,
  updateObstacle,
  valueAt,
  withValue,
  type Path,
} from '@app/lifecycle';
import { refuseAny } from '../model/domain-error.js';
import { futureExpiry } from '../model/refusals.js';

/** An update of a cluster as it stands, and what else is to be stored with the change that comes of it. */
export interface Proposal {
  update: Update;
  finish: (change: Change, moment: Moment) => Change;
}

export function patchProposal(
  cluster: Cluster,
  plan: Plan | null,
  patch: ClusterPatch,
  actor: string,
  now: Time,
): Proposal {
  const { parameters, locked, labels, annotations, expiresAt, ...rest } = patch;
  const values = parameters === null ? removalOf(plan?.parameters ?? {}) : (parameters ?? {});
  const isRestated = typeof expiresAt === 'string' && toTime(expiresAt) === cluster.expiresAt;
  const update = {
    ...rest,
    ...specPatch(cluster, plan, patch.spec, values),
    labels: labels === null ? removalOf(cluster.labels) : labels,
    annotations: annotations === null ? removalOf(cluster.annotations) : annotations,
    expiresAt: isRestated ? undefined : expiresAt && futureExpiry(expiresAt, now),
  };
  const finish: Proposal['finish'] = (change, moment) => {
    const specs = { values, before: cluster.spec, after: change.cluster.spec };
    const evidence = {
      parameters: plan ? chosenParameters(plan, cluster.terms.parameters, specs) : cluster.terms.parameters,
      locked: locked === undefined ? cluster.terms.locked : [...new Set(locked)],
    };
    const changed = (['parameters', 'locked'] as const).filter((key) => !sameJson(evidence[key], cluster.terms[key]));
    if (changed.length > 0) refuseIf(updateObstacle(cluster));
    const parameters = Object.entries(evidence.parameters).map((pair) => pair.join('='));
    const sentences = {
      parameters: `The parameters were set to: ${parameters.join(', ') || "the plan's defaults"}.`,
      locked: `The locks were set to: ${evidence.locked.join(', ') || 'none'}.`,
    };
    const entry = {
      reason: 'settings_changed',
      message: changed.map((key) => sentences[key]).join(' '),
      actor,
      evidence,
    };
    return rebind(change, { terms: { ...cluster.terms, ...evidence } }, entry, moment);
  };
  return { update, finish };
}

function removalOf(entries: object): Record<string, null> {
  return Object.fromEntries(Object.keys(entries).map((key) => [key, null]));
}

/** The caller's patch of the spec, with the parameters written into it. */
function specPatch(
  cluster: Cluster,
  plan: Plan | null,
  patch: JsonObject | undefined,
  values: ParameterValues,
): Pick<Update, 'spec' | 'namedInSpec'> {
  if (Object.keys(values).length === 0) return { spec: patch };
  const patched = mergePatch(cluster.spec, patch ?? {});
  refuseAny(parameterFaults(plan, patched, values));
  if (!plan) return { spec: patch };
  const spec = specWithParameters(plan, patched, values);
  const fields = parametersOf(plan).flatMap(({ name, at }) => (Object.hasOwn(values, name) ? [at] : []));
  return {
    spec: fields
      .map(upToFirstList)
      .reduce((result, path) => withValue(result, path, valueAt(spec, path) ?? null), patch ?? {}),
    // A parameter puts drift in its own field right, as a restated field does, and leaves the rest of its pool alone.
    namedInSpec: [...namedPaths({ spec: patch ?? {} }), ...fields.map((path) => ['spec', ...path])],
  };
}

/** A merge patch replaces a list whole. */
function upToFirstList(path: Path): Path {
  const item = path.findIndex((segment) => typeof segment !== 'string');
  return item < 0 ? path : path.slice(0, item);
}
