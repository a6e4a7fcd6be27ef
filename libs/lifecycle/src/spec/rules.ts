import { fieldOf, type Json, type JsonObject, sameJson } from '../model/json.js';
import { hasWorkers } from '../model/observation.js';
import type { Fault } from './plan.js';
import { poolsIn } from '../model/running-facts.js';
import { anyAround, changedPaths, type Path, valueAt } from './paths.js';
import { profileRefOf } from './profile.js';
import { isAbove, isKubernetesVersion, parseVersion } from './versions.js';

const MAX_PROJECT_AND_NAME = 21;
/** Gardener picks a version for an empty one. */
const KUBERNETES_VERSION = /^(\d+(\.\d+(\.\d+([-+].+)?)?)?)?$/;
/** Gardener refuses to change these once they have a value. */
const IMMUTABLE = [
  'region',
  'provider.type',
  'networking.type',
  'networking.pods',
  'networking.services',
  'schedulerName',
  'seedName',
  'dns.domain',
  'controlPlane.highAvailability.failureTolerance.type',
];

export function nameFaults(name: string, project: string): Fault[] {
  const room = MAX_PROJECT_AND_NAME - project.length;
  if (name.length <= room) return [];
  const rule = `Gardener allows ${MAX_PROJECT_AND_NAME} characters for the project's name (${project}) and the Shoot's together`;
  return [{ path: 'name', message: `may have at most ${room} characters: ${rule}` }];
}

/** What every Shoot needs. */
export function requiredFaults(spec: JsonObject): Fault[] {
  const given = {
    'cloudProfile.name': profileRefOf(spec)?.name,
    region: spec.region,
    'provider.type': fieldOf(spec.provider, 'type'),
  };
  return Object.entries(given)
    .filter(([, value]) => typeof value !== 'string' || value === '')
    .map(([field]) => ({ path: `spec.${field}`, message: 'is required, as text' }));
}

/** The required fields that a partial spec gives, but not as text. */
export function malformedFaults(spec: JsonObject): Fault[] {
  return requiredFaults(spec).filter(({ path }) => (valueAt({ spec }, path.split('.')) ?? null) !== null);
}

/** Each version in a spec: its path in a cluster, and the name that an error gives it. */
function versionFields(spec: JsonObject): { path: Path; field: string }[] {
  const ofPools = poolsIn(spec).flatMap(({ name }, index) =>
    (typeof name === 'string' ? ['kubernetes.version', 'machine.image.version'] : []).map((field) => ({
      path: ['spec', 'provider', 'workers', { name: name as string }, ...field.split('.')],
      field: `spec.provider.workers[${index}].${field}`,
    })),
  );
  return [{ path: ['spec', 'kubernetes', 'version'], field: 'spec.kubernetes.version' }, ...ofPools];
}

/** The values that no Gardener accepts. One that `before` had too is left alone, so that the rest can be changed. */
export function valueFaults(spec: JsonObject, before?: JsonObject): Fault[] {
  const isChanged = anyAround(changedPaths(before, spec, ['spec']));
  const versions = versionFields(spec).flatMap(({ path, field }) => {
    const version = valueAt({ spec }, path);
    const isBad = typeof version === 'string' && !KUBERNETES_VERSION.test(version);
    const message = `must be a version such as "1.34" or "1.34.3", with no "v" in front`;
    return isBad && isKubernetesVersion(path) && isChanged(path) ? [{ path: field, message }] : [];
  });
  const sizes = poolsIn(spec).flatMap(({ name, minimum, maximum }, index) => {
    if (typeof minimum !== 'number' || typeof maximum !== 'number' || minimum <= maximum) return [];
    if (typeof name === 'string' && !isChanged(['spec', 'provider', 'workers', { name }])) return [];
    const message = `must not be above the pool's maximum of ${maximum}`;
    return [{ path: `spec.provider.workers[${index}].minimum`, message }];
  });
  return [...versions, ...sizes];
}

/** Kubernetes never goes down. The control plane, unlike a pool, cannot skip a minor version either. */
function upgradeFault(running: Json | undefined, wanted: Json | undefined, isPool: boolean): string | null {
  const [from, to] = [parseVersion(running), parseVersion(wanted)];
  if (!from || !to) return null;
  const runs = `the ${isPool ? 'pool' : 'cluster'} runs ${from.version}`;
  if (isAbove(running, wanted)) return `cannot go down: ${runs}`;
  const skips = !isPool && (to.major > from.major || to.minor > from.minor + 1);
  return skips ? `cannot skip a minor version: ${runs}, so go to ${from.major}.${from.minor + 1} first` : null;
}

/** The versions among `restated` that Gardener's maintenance has raised since they were asked for. */
export function overtakenVersions(live: JsonObject, spec: JsonObject, restated: Path[]): Fault[] {
  const isRestated = anyAround(restated);
  return versionFields(spec).flatMap(({ path, field }) => {
    const [running, wanted] = [live, spec].map((each) => valueAt({ spec: each }, path));
    if (!isRestated(path) || !isAbove(running, wanted)) return [];
    const way = isKubernetesVersion(path)
      ? 'It cannot go down'
      : 'To go back, ask for that version first, and then for this one';
    return [
      { path: field, message: `is not written, because Gardener has raised it to ${JSON.stringify(running)}. ${way}` },
    ];
  });
}

/** The updates that Gardener is sure to refuse. `before` and `after` are what was asked for; `live` is the Shoot's. */
export function updateFaults(live: JsonObject, before: JsonObject, after: JsonObject): Fault[] {
  const faults: Fault[] = [];
  for (const field of IMMUTABLE) {
    const [current, asked, wanted] = [live, before, after].map((spec) => valueAt(spec, field.split('.')));
    if (current === undefined || sameJson(asked, wanted) || sameJson(current, wanted)) continue;
    faults.push({ path: `spec.${field}`, message: `is immutable: it must stay ${JSON.stringify(current)}` });
  }
  if ([before, live].every((spec) => hasWorkers({ spec }) !== hasWorkers({ spec: after }))) {
    faults.push({ path: 'spec.provider.workers', message: 'cannot change between having workers and having none' });
  }
  for (const { path, field } of versionFields(after).filter(({ path }) => isKubernetesVersion(path))) {
    const [running, asked, wanted] = [live, before, after].map((spec) => valueAt({ spec }, path));
    const inherited = valueAt({ spec: live }, path.slice(0, -2)) && fieldOf(live.kubernetes, 'version');
    const message = asked === wanted ? null : upgradeFault(running ?? inherited, wanted, path.length > 3);
    if (message) faults.push({ path: field, message });
  }
  return faults;
}
