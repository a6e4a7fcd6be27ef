import { fieldOf, type JsonObject, sameJson } from '../model/json.js';
import { hasWorkers } from '../model/observation.js';
import { valueAt } from './paths.js';
import type { Fault } from './plan.js';
import { profileRefOf } from './profile.js';
import { compareVersions, versionParts } from './versions.js';

const MAX_PROJECT_AND_NAME = 21;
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

function versionFault(live: JsonObject, before: JsonObject, after: JsonObject): string | null {
  const [running, asked, wanted] = [live, before, after].map((spec) => fieldOf(spec.kubernetes, 'version'));
  const [from, to] = [versionParts(running), versionParts(wanted)];
  if (!from || !to || asked === wanted) return null;
  const [major = 0, minor = 0] = from;
  if (compareVersions(from, to) > 0) return `cannot go down: the cluster runs ${from.join('.')}`;
  const skips = compareVersions([major, minor + 1], to.slice(0, 2)) < 0;
  return skips
    ? `cannot skip a minor version: the cluster runs ${from.join('.')}, so go to ${major}.${minor + 1} first`
    : null;
}

/** The updates that Gardener is sure to refuse. `before` and `after` are what was asked for; `live` is the Shoot's. */
export function updateFaults(live: JsonObject, before: JsonObject, after: JsonObject): Fault[] {
  const faults: Fault[] = [];
  for (const field of IMMUTABLE) {
    const [current, asked, wanted] = [live, before, after].map((spec) => valueAt(spec, field.split('.')));
    if (current === undefined || sameJson(asked, wanted) || sameJson(current, wanted)) continue;
    faults.push({ path: `spec.${field}`, message: `is immutable: it must stay ${JSON.stringify(current)}` });
  }
  if (
    hasWorkers({ spec: before }) !== hasWorkers({ spec: after }) &&
    hasWorkers({ spec: live }) !== hasWorkers({ spec: after })
  ) {
    faults.push({ path: 'spec.provider.workers', message: 'cannot change between having workers and having none' });
  }
  const message = versionFault(live, before, after);
  return message ? [...faults, { path: 'spec.kubernetes.version', message }] : faults;
}
