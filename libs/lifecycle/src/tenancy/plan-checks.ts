import { type JsonObject, type Path, sameJson } from '../model/json.js';
import type { Plan } from '../model/plan.js';
import { fieldAt, type FieldType, pathFault, typeFault, unknownFieldFaults, wrongTypeFaults } from '../spec/fields.js';
import { isKeptByGardener } from '../spec/gardener-keys.js';
import { fieldNameOf, formatPath, hasValueAt, missingItem, parsePath, valueAt } from '../spec/paths.js';
import type { Fault } from '../spec/plan.js';
import { malformedFaults, requiredFaults, valueFaults } from '../spec/rules.js';
import { lockFault } from './locks.js';
import { isSettable, type NamedParameter, parametersOf, typeOf, valueFault } from './parameters.js';

const OUTLIVES =
  'A protected cluster outlives its expiry. To rule that out, leave deletionProtection off and add it to locked.';

/** The types that a parameter may state for a field of each type. */
const STATED_TYPES: Partial<Record<FieldType, FieldType[]>> = {
  number: ['number', 'integer'],
  scalar: ['string', 'integer'],
  any: ['string', 'integer', 'number', 'boolean'],
};

/** A field that the plan's spec has counts as known, since another version of Gardener may have it. */
function specPathFault(plan: Plan, path: Path): string | null {
  return hasValueAt(plan.spec, path) ? null : pathFault(path);
}

/** An override of a list's field applies to every item. A parameter sets one value, so it must name its item. */
function parameterPathFault(plan: Plan, { at, name }: NamedParameter): string | null {
  const unknown = specPathFault(plan, at);
  if (unknown) return unknown;
  const isList = (path: Path): boolean => fieldAt(path)?.type === 'array' || Array.isArray(valueAt(plan.spec, path));
  const list = at.map((_, i) => at.slice(0, i)).find((path) => isList(path) && typeof at[path.length] === 'string');
  if (list) return `must name one item of the list, as in ${formatPath([...list, { name: 'NAME' }])}`;
  const item = missingItem(plan.spec, at);
  if (item) return `leads through ${formatPath(item)}, which the plan's spec does not have`;
  const value = valueAt(plan.spec, at) ?? '';
  if (['object', 'array'].includes(fieldAt(at)?.type ?? '') || typeof value === 'object')
    return 'must lead to one value, and leads to an object or a list; make that overridable instead';
  if (at.at(-1) === 'name' && typeof at.at(-2) === 'object') return 'cannot rename the item that it leads through';
  const twin = parametersOf(plan).find((other) => sameJson(other.at, at));
  return twin?.name === name ? null : `is also the path of the parameter ${twin?.name}`;
}

/** A pool's `minimum` may not lie above its `maximum`, so the one that the plan fixes bounds the other. */
export function boundsFromPool(plan: Plan, path: Path): { minimum?: number; maximum?: number } {
  const [isMinimum, isMaximum] = ['minimum', 'maximum'].map((key) => fieldNameOf(path) === `provider.workers.${key}`);
  if (!isMinimum && !isMaximum) return {};
  const other = [...path.slice(0, -1), isMinimum ? 'maximum' : 'minimum'];
  const fixed = isSettable(plan, other) ? undefined : valueAt(plan.spec, other);
  if (typeof fixed !== 'number') return { minimum: 0 };
  return isMinimum ? { minimum: 0, maximum: fixed } : { minimum: fixed };
}

function parameterValueFaults(plan: Plan, parameter: NamedParameter): Fault[] {
  const { at, type, minimum = -Infinity, maximum = Infinity, enum: values = [] } = parameter;
  const fieldType = fieldAt(at)?.type ?? 'any';
  if (type && !(STATED_TYPES[fieldType] ?? [fieldType]).includes(type))
    return [{ path: '.type', message: `does not fit the field, which ${typeFault(fieldType, null)}` }];
  if ((Number.isFinite(minimum) || Number.isFinite(maximum)) && typeFault(typeOf(parameter), 1))
    return [{ path: '', message: 'may have a minimum or a maximum only if it is a number' }];
  if (minimum > maximum) return [{ path: '.minimum', message: `must not be above the maximum, ${maximum}` }];
  const pool = boundsFromPool(plan, at);
  if (maximum < (pool.minimum ?? -Infinity) || minimum > (pool.maximum ?? Infinity))
    return [{ path: '', message: "allows no value that keeps the pool's minimum at or below its maximum" }];
  const faults = values.flatMap((value, index) => {
    const message = valueFault(parameter, value) ?? valueFault({ name: '', path: '', at, ...pool }, value);
    return message ? { path: `.enum[${index}]`, message } : [];
  });
  const preset = valueAt(plan.spec, at);
  const misfit = preset !== undefined && faults.length === 0 && valueFault(parameter, preset);
  const message = `rules out its own default, the spec's ${JSON.stringify(preset)}, which ${misfit}`;
  return misfit ? [{ path: '', message }] : faults;
}

function parameterFaultsOf(plan: Plan, parameter: NamedParameter): Fault[] {
  const message = parameterPathFault(plan, parameter);
  const faults = message ? [{ path: '.path', message }] : parameterValueFaults(plan, parameter);
  return faults.map((fault) => ({ ...fault, path: `parameters.${parameter.name}${fault.path}` }));
}

/** Gardener sets these labels by itself, so a Shoot would not keep another value. */
export function labelFaults(labels: Record<string, string> = {}): Fault[] {
  return Object.keys(labels)
    .filter((key) => isKeptByGardener(['labels', key]))
    .map((key) => ({ path: `labels.${key}`, message: 'is set by Gardener, so leave it out' }));
}

function specFaults(spec: JsonObject): Fault[] {
  const malformed = malformedFaults(spec);
  return malformed.length > 0 ? malformed : [...wrongTypeFaults(spec), ...valueFaults(spec)];
}

function overridableFaults(plan: Plan): (Fault & { text: string })[] {
  return plan.overridable.flatMap((text, index) => {
    const cause = specPathFault(plan, parsePath(text));
    return cause ? { text, path: `overridable[${index}]`, message: `${text} cannot be set: ${cause}` } : [];
  });
}

/**
 * What cannot work in a plan, as far as that shows without its cloud profile. The spec and the overridable paths of
 * `stored` are not judged again, so the files that an earlier release took can still be applied.
 */
export function planFaults(plan: Plan, stored: Plan | null): Fault[] {
  const { defaultSeconds = 0, maxSeconds = Infinity } = plan.lifetime ?? {};
  const tooLong = { path: 'lifetime.defaultSeconds', message: `must not be above maxSeconds, ${maxSeconds}` };
  return [
    ...(sameJson(stored?.spec, plan.spec) ? [] : specFaults(plan.spec)),
    ...overridableFaults(plan).flatMap(({ text, ...fault }) => (stored?.overridable.includes(text) ? [] : fault)),
    ...parametersOf(plan).flatMap((parameter) => parameterFaultsOf(plan, parameter)),
    ...labelFaults(plan.labels),
    ...(defaultSeconds > maxSeconds ? [tooLong] : []),
    ...lockFaults(plan.locked ?? [], plan, plan.spec),
  ];
}

export function lockFaults(locks: string[], plan: Plan | null, spec: JsonObject): Fault[] {
  return locks.flatMap((lock, index) => {
    const cause = lockFault(lock, plan, spec);
    return cause ? { path: `locked[${index}]`, message: `${lock} locks nothing: ${cause}` } : [];
  });
}

/** The fields that every Shoot needs and that the plan leaves out. It may be meant for adopted clusters alone. */
function lackingFields(plan: Plan): string[] {
  const waysToSet = (path: string): string[] =>
    path === 'spec.cloudProfile.name' ? [path, 'spec.cloudProfileName'] : [path];
  return requiredFaults(plan.spec)
    .map(({ path }) => path)
    .filter((path) => !waysToSet(path).some((way) => isSettable(plan, way.split('.').slice(1))));
}

/** Parts that were accepted, but may not do what you meant. */
export function planWarnings(plan: Plan): string[] {
  const narrowed = parametersOf(plan).flatMap(({ name, at, minimum = Infinity }) => {
    const least = boundsFromPool(plan, at).minimum ?? -Infinity;
    return minimum < least ? `parameters.${name} cannot go below ${least}, which is its pool's minimum.` : [];
  });
  const mustExpire = plan.lifetime?.maxSeconds ?? (plan.lifetime?.defaultSeconds && plan.locked?.includes('expiresAt'));
  const mayBeProtected = plan.deletionProtection || !plan.locked?.includes('deletionProtection');
  return [
    ...lackingFields(plan).map(
      (path) => `No cluster can be created from this plan: it lacks ${path}, and does not let a caller set it.`,
    ),
    ...unknownFieldFaults(plan.spec).map(({ path, message }) => `Gardener may ignore ${path}: it ${message}`),
    ...overridableFaults(plan).map(({ message }) => `The overridable path ${message}`),
    ...narrowed,
    ...(mustExpire && mayBeProtected ? [OUTLIVES] : []),
  ];
}
