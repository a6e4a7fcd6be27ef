import { fieldOf, type Json, type JsonObject, objectsIn, sameJson } from '../model/json.js';
import { poolsIn, timeOf } from '../model/running-facts.js';
import type { Time } from '../model/time.js';
import { type Path, valueAt } from './paths.js';
import type { Fault } from './plan.js';
import { standsFor } from './versions.js';

const MAX_CHOICES = 40;
export const PROFILE_KINDS = ['CloudProfile', 'NamespacedCloudProfile'];

type Accepts = (value: Json, offered: string) => boolean;

export interface ProfileRef {
  name: string;
  kind: string;
}

export function profileRefOf(spec: JsonObject): ProfileRef | null {
  const name = fieldOf(spec.cloudProfile, 'name') ?? spec.cloudProfileName;
  const kind = fieldOf(spec.cloudProfile, 'kind');
  return typeof name === 'string' && name !== ''
    ? { name, kind: typeof kind === 'string' ? kind : 'CloudProfile' }
    : null;
}

function textsOf(items: JsonObject[], key: string): string[] {
  return items.map((item) => item[key]).filter((value) => typeof value === 'string');
}

/** The versions that a profile lists for Kubernetes, or for one machine image. */
export function versionsIn(offered: Json | undefined): JsonObject[] {
  return objectsIn(fieldOf(offered, 'versions'));
}

function hasCome(value: Json | undefined, now: Time): boolean {
  const time = timeOf(value);
  return time !== null && time <= now;
}

/** A version has either a class and an expiry, or stages of which the last one started counts. */
export function classOf(version: JsonObject, now: Time): Json {
  const stages = objectsIn(version.lifecycle);
  if (stages.length === 0)
    return hasCome(version.expirationDate, now) ? 'expired' : (version.classification ?? 'supported');
  return stages.findLast(({ startTime }) => !startTime || hasCome(startTime, now))?.classification ?? 'unavailable';
}

export function expiryOf({ lifecycle, expirationDate }: JsonObject): Json | undefined {
  return objectsIn(lifecycle).find(({ classification }) => classification === 'expired')?.startTime ?? expirationDate;
}

export function usableVersions(offered: Json | undefined, now: Time, expiredToo = false): JsonObject[] {
  const refused: Json[] = expiredToo ? ['unavailable'] : ['unavailable', 'expired'];
  return versionsIn(offered).filter((version) => !refused.includes(classOf(version, now)));
}

/** Gardener answers these with 500, which would pass for an outage and be tried for ever. */
function referenceFaults(spec: JsonObject, isNew: boolean): Fault[] {
  const faults: Fault[] = [];
  if (isNew && spec.cloudProfile && spec.cloudProfileName) {
    faults.push({ path: 'spec.cloudProfileName', message: 'cannot be set together with spec.cloudProfile' });
  }
  if (!PROFILE_KINDS.includes(profileRefOf(spec)?.kind || 'CloudProfile')) {
    faults.push({ path: 'spec.cloudProfile.kind', message: `must be ${PROFILE_KINDS.join(' or ')}` });
  }
  return faults;
}

/**
 * Checks a spec against its CloudProfile. On an update, `live` is the Shoot's spec now: what it already has stays
 * valid, even if the profile has dropped it since. A field that is left out is for Gardener to default.
 */
export function profileFaults(spec: JsonObject, profile: JsonObject, now: Time, live?: JsonObject): Fault[] {
  const faults = referenceFaults(spec, live === undefined);
  const check = (path: Path, shownAs: string, choices: string[], accepts = sameJson as Accepts): void => {
    const value = valueAt(spec, path);
    // The same version of another image is another choice.
    const scope = shownAs.endsWith('image.version') ? path.with(-1, 'name') : path;
    if (value === undefined || [path, scope].every((at) => sameJson(valueAt(spec, at), valueAt(live, at)))) return;
    const refused = [value].flat().filter((each) => !choices.some((choice) => accepts(each, choice)));
    if (refused.length === 0) return;
    const shown =
      choices.slice(0, MAX_CHOICES).join(', ') +
      (choices.length > MAX_CHOICES ? ` and ${choices.length - MAX_CHOICES} more` : '');
    const message = `${refused.map((each) => JSON.stringify(each)).join(', ')} is not offered by the cloud profile; choose from: ${shown || 'none'}`;
    faults.push({ path: `spec.${shownAs}`, message });
  };
  const regions = objectsIn(profile.regions);
  const region = regions.find(({ name }) => name === spec.region);
  const usable = usableVersions(profile.kubernetes, now, live !== undefined);
  const kubernetesVersions = textsOf(usable, 'version');
  const supported = usable.filter((item) => classOf(item, now) === 'supported').map(({ version }) => version);
  // Gardener resolves a short version to a supported one only. On an update it may be met already, and is not sent.
  const resolvesTo: Accepts = (version, offered) =>
    version === offered || (standsFor(version, offered) && (live !== undefined || supported.includes(offered)));
  check(['provider', 'type'], 'provider.type', textsOf([profile], 'type'));
  check(['region'], 'region', textsOf(regions, 'name'));
  check(['kubernetes', 'version'], 'kubernetes.version', kubernetesVersions, resolvesTo);

  poolsIn(spec).forEach((pool, index) => {
    if (typeof pool.name !== 'string') return;
    const poolPath = ['provider', 'workers', { name: pool.name }];
    const checkPool = (field: string, choices: string[], accepts?: Accepts): void =>
      check([...poolPath, ...field.split('.')], `provider.workers[${index}].${field}`, choices, accepts);
    const zones = objectsIn(region?.zones);
    const unavailable = zones
      .filter(({ name }) => Array.isArray(pool.zones) && pool.zones.includes(name ?? null))
      .flatMap(({ unavailableMachineTypes }) => unavailableMachineTypes ?? []);
    const types = objectsIn(profile.machineTypes).filter(
      ({ name, usable }) => usable !== false && !unavailable.includes(name ?? null),
    );
    const images = objectsIn(profile.machineImages);
    const image = images.find(({ name }) => name === valueAt(pool, ['machine', 'image', 'name']));
    if (region) checkPool('zones', textsOf(zones, 'name'));
    checkPool('machine.type', textsOf(types, 'name'));
    checkPool('machine.image.name', textsOf(images, 'name'));
    const imageVersions = usableVersions(image, now, valueAt(live, poolPath) !== undefined);
    if (image) checkPool('machine.image.version', textsOf(imageVersions, 'version'), standsFor);
    checkPool('kubernetes.version', kubernetesVersions, resolvesTo);
  });
  return faults;
}
