import { fieldOf, type Json, type JsonObject, objectsIn, type Path, sameJson } from '../model/json.js';
import type { Plan } from '../model/plan.js';
import { poolsIn } from '../model/running-facts.js';
import type { Time } from '../model/time.js';
import { fieldNameOf, valueAt, withValue } from '../spec/paths.js';
import type { Fault } from '../spec/plan.js';
import { classOf, expiryOf, profileFaults, usableVersions, versionsIn } from '../spec/profile.js';
import { valueFaults } from '../spec/rules.js';
import { isSettable, parametersOf } from './parameters.js';

/** One value that a cloud profile offers for a field. */
export interface Choice {
  value: string;
  /** For a version: `preview`, `supported` or `deprecated`. */
  classification?: string;
  expiresAt?: string;
}

/** A plan and its cloud profile as they are now. */
export interface Offer {
  plan: Plan;
  profile: JsonObject;
  now: Time;
}

const POOL = 'provider.workers.';

function named(items: Json | undefined): Choice[] {
  return objectsIn(items).flatMap(({ name, usable }) =>
    typeof name === 'string' && usable !== false ? { value: name } : [],
  );
}

function versions(offered: Json | undefined, now: Time): Choice[] {
  return usableVersions(offered, now).flatMap((item) => {
    if (typeof item.version !== 'string') return [];
    const classification = classOf(item, now) as string;
    const expiry = expiryOf(item);
    return { value: item.version, classification, ...(typeof expiry === 'string' && { expiresAt: expiry }) };
  });
}

/** The fields whose values a cloud profile lists. */
const CANDIDATES: Record<string, (offer: Offer) => Choice[]> = {
  region: ({ profile }) => named(profile.regions),
  'kubernetes.version': ({ profile, now }) => versions(profile.kubernetes, now),
  [`${POOL}zones`]: ({ profile }) => objectsIn(profile.regions).flatMap(({ zones }) => named(zones)),
  [`${POOL}machine.type`]: ({ profile }) => named(profile.machineTypes),
  [`${POOL}machine.image.name`]: ({ profile, now }) =>
    named(objectsIn(profile.machineImages).filter((image) => versions(image, now).length > 0)),
  [`${POOL}machine.image.version`]: ({ profile, now }) =>
    objectsIn(profile.machineImages).flatMap((image) => versions(image, now)),
  [`${POOL}kubernetes.version`]: ({ profile, now }) => versions(profile.kubernetes, now),
  [`${POOL}volume.type`]: ({ profile }) => named(profile.volumeTypes),
};

export const FIELDS_WITH_CHOICES = Object.keys(CANDIDATES);

function poolsOf(spec: JsonObject): JsonObject[] {
  return poolsIn(spec).filter(({ name }) => typeof name === 'string');
}

/** One path for each of the plan's pools, if the field is a pool's. */
function pathsTo(field: string, spec: JsonObject): Path[] {
  if (!field.startsWith(POOL)) return [field.split('.')];
  const inPool = field.slice(POOL.length).split('.');
  return poolsOf(spec).map(({ name }) => ['provider', 'workers', { name: name as string }, ...inPool]);
}

/** The plan's spec without the choices that a caller may change, since those rule no other choice out. */
function fixedPart(plan: Plan): JsonObject {
  const isFixed = (path: Path): boolean => valueAt(plan.spec, path) !== undefined && !isSettable(plan, path);
  const zonesPinTheRegion = pathsTo(`${POOL}zones`, plan.spec).some(isFixed);
  return [...FIELDS_WITH_CHOICES, `${POOL}machine.architecture`]
    .filter((field) => field !== 'region' || !zonesPinTheRegion)
    .flatMap((field) => pathsTo(field, plan.spec))
    .filter((path) => isSettable(plan, path))
    .reduce((spec, path) => withValue(spec, path, undefined), plan.spec);
}

/** A machine type needs its pool's architecture, a version of the pool's image for it, and a zone that has it. */
function machineFault({ machine }: JsonObject, region: JsonObject | undefined, profile: JsonObject): string | null {
  const type = objectsIn(profile.machineTypes).find(({ name }) => name === fieldOf(machine, 'type'));
  if (!type) return null;
  const zones = objectsIn(region?.zones);
  const lacksIt = ({ unavailableMachineTypes: types }: JsonObject): boolean => [types].flat().includes(type.name);
  if (zones.length > 0 && zones.every(lacksIt)) return 'no zone of the region has it';
  const { architecture } = type;
  if (typeof architecture !== 'string') return null;
  if ((fieldOf(machine, 'architecture') ?? architecture) !== architecture) return `its architecture is ${architecture}`;
  const [imageName, wanted] = ['name', 'version'].map((key) => valueAt(machine, ['image', key]));
  const builds = versionsIn(objectsIn(profile.machineImages).find(({ name }) => name === imageName));
  const pinned = builds.filter(({ version }) => version === wanted);
  const fits = ({ architectures }: JsonObject): boolean =>
    !Array.isArray(architectures) || architectures.includes(architecture);
  const usable = pinned.length > 0 ? pinned : builds;
  return usable.length === 0 || usable.some(fits) ? null : `the pool's image is not built for ${architecture}`;
}

function faultsOf(spec: JsonObject, { profile, now }: Offer): Fault[] {
  const region = objectsIn(profile.regions).find(({ name }) => name === spec.region);
  const machines = poolsOf(spec).flatMap((pool, index) => {
    const cause = machineFault(pool, region, profile);
    const message = `${JSON.stringify(fieldOf(pool.machine, 'type'))} cannot work in this pool: ${cause}`;
    return cause ? { path: `spec.provider.workers[${index}].machine.type`, message } : [];
  });
  return [...valueFaults(spec), ...profileFaults(spec, profile, now), ...machines];
}

/** Gives, for a value at this path, the faults that it brings and that no other choice of a caller's could mend. */
function judgeAt(offer: Offer, path: Path): (value: Json) => Fault[] {
  const fixed = fixedPart(offer.plan);
  const known = new Set(faultsOf(fixed, offer).map((fault) => fault.path));
  return (value) => faultsOf(withValue(fixed, path, value), offer).filter((fault) => !known.has(fault.path));
}

/**
 * What the profile offers for a field today, less what cannot work with the fields that the plan fixes. Undefined for
 * a field that profiles do not list. For a pool's field, a path that names no pool stands for any of the plan's.
 */
export function choicesAt(offer: Offer, path: Path): Choice[] | undefined {
  const field = fieldNameOf(path);
  if (!Object.hasOwn(CANDIDATES, field)) return undefined;
  const paths = path.some((segment) => typeof segment === 'object') ? [path] : pathsTo(field, offer.plan.spec);
  const judges = paths.map((each) => judgeAt(offer, each));
  const works = ({ value }: Choice): boolean =>
    judges.length === 0 || judges.some((judge) => judge(field.endsWith('zones') ? [value] : value).length === 0);
  const listed = new Map(CANDIDATES[field]!(offer).map((choice) => [choice.value, choice]));
  // A short version, such as 1.34, is in no list, and stands for the newest one that is supported.
  const enums = parametersOf(offer.plan).flatMap((parameter) =>
    sameJson(parameter.at, path) ? (parameter.enum ?? []) : [],
  );
  const short = [...paths.map((each) => valueAt(offer.plan.spec, each)), ...enums].filter(
    (value): value is string => typeof value === 'string' && field.endsWith('version') && /^\d+(\.\d+)?$/.test(value),
  );
  for (const value of short) if (!listed.has(value)) listed.set(value, { value, classification: 'supported' });
  return [...listed.values()].filter(works);
}

/** The values of a plan's parameters that its profile rules out. Those of `stored` were judged when it was stored. */
export function enumFaults(offer: Offer, stored: Plan | null): Fault[] {
  return parametersOf(offer.plan).flatMap(({ name, at, path, enum: values = [] }) => {
    const before = parametersOf(stored ?? {}).find((each) => each.name === name && each.path === path)?.enum ?? [];
    const judge = judgeAt(offer, at);
    const offered = fieldNameOf(at).endsWith('volume.type') ? choicesAt(offer, at) : undefined;
    return values.flatMap((value, index) => {
      if (before.includes(value)) return [];
      const [fault] = judge(value);
      const isUnlisted = offered?.length && !offered.some((choice) => choice.value === value);
      const cause = fault ? `${fault.path}: ${fault.message}` : isUnlisted && 'the cloud profile does not offer it';
      return cause ? { path: `parameters.${name}.enum[${index}]`, message: `cannot work: ${cause}` } : [];
    });
  });
}
