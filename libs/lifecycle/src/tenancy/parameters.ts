import { type Json, type JsonObject, type Path, sameJson } from '../model/json.js';
import type { Parameter, Plan, Scalar } from '../model/plan.js';
import { fieldAt, type FieldType, typeFault } from '../spec/fields.js';
import { formatPath, missingItem, parsePath, startsWith, valueAt, withValue } from '../spec/paths.js';
import { type Fault, isOverridable } from '../spec/plan.js';

/** As a request gives them. Null returns a parameter to its plan's value. */
export type ParameterValues = Record<string, Scalar | null>;
export type NamedParameter = Parameter & { name: string; at: Path };
type Choices = Pick<Plan, 'parameters' | 'overridable'>;

export function parametersOf({ parameters = {} }: Pick<Plan, 'parameters'>): NamedParameter[] {
  return Object.entries(parameters).map(([name, parameter]) => ({ ...parameter, name, at: parsePath(parameter.path) }));
}

/** Whether the plan lets a caller change this path of the spec, as an override or as a parameter. */
export function isSettable(plan: Choices, path: Path): boolean {
  return isOverridable(path, plan.overridable) || parametersOf(plan).some(({ at }) => startsWith(path, at));
}

/** A parameter that states no type has its field's. */
export function typeOf({ type, at }: NamedParameter): FieldType {
  return type ?? fieldAt(at)?.type ?? 'any';
}

/** Why a parameter cannot have this value, or null if it can. */
export function valueFault(parameter: NamedParameter, value: Json | undefined): string | null {
  const { minimum, maximum, enum: choices } = parameter;
  if (choices && !choices.some((choice) => choice === value))
    return `must be one of: ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`;
  const wrongType = typeFault(typeOf(parameter), value);
  if (wrongType || (minimum === undefined && maximum === undefined)) return wrongType;
  if (typeof value !== 'number') return typeFault('number', value);
  if (minimum !== undefined && value < minimum) return `must be at least ${minimum}`;
  return maximum !== undefined && value > maximum ? `must be at most ${maximum}` : null;
}

/** What keeps these parameters from being set on this spec. Their bounds are judged on the result, by `boundFaults`. */
export function parameterFaults(plan: Plan | null, spec: JsonObject, values: ParameterValues): Fault[] {
  const known = plan ? parametersOf(plan) : [];
  const faultOf = (name: string): string | undefined => {
    if (!plan) return 'needs a plan, and the cluster has none';
    const parameter = known.find((each) => each.name === name);
    const offered = known.map((each) => each.name).join(', ') || 'none';
    if (!parameter) return `is no parameter of the plan ${plan.name}, which has: ${offered}`;
    const item = missingItem(spec, parameter.at);
    return item && `cannot be set, because the cluster has no spec.${formatPath(item)}`;
  };
  return Object.keys(values).flatMap((name) => {
    const message = faultOf(name);
    return message ? { path: `parameters.${name}`, message } : [];
  });
}

export function specWithParameters(plan: Plan, spec: JsonObject, values: ParameterValues): JsonObject {
  return parametersOf(plan)
    .filter(({ name, at }) => Object.hasOwn(values, name) && !missingItem(spec, at))
    .reduce((result, { name, at }) => withValue(result, at, values[name] ?? valueAt(plan.spec, at)), spec);
}

/**
 * A parameter's bounds hold however its field is reached, also through an overridable parent. A value that stays as it
 * is, is not judged again, so narrower bounds harm no cluster that runs.
 */
export function boundFaults(plan: Plan, before: JsonObject, after: JsonObject): Fault[] {
  return parametersOf(plan).flatMap((parameter) => {
    const value = valueAt(after, parameter.at);
    if (sameJson(value, valueAt(before, parameter.at)) || sameJson(value, valueAt(plan.spec, parameter.at))) return [];
    const message = valueFault(parameter, value);
    return message ? { path: `parameters.${parameter.name}`, message: `${message} (spec.${parameter.path})` } : [];
  });
}

/** The parameters that count as the caller's own after a request that gave `values` and changed `before` to `after`. */
export function chosenParameters(
  plan: Plan,
  chosen: Record<string, Scalar>,
  { values, before, after }: { values: ParameterValues; before: JsonObject; after: JsonObject },
): Record<string, Scalar> {
  const result = new Map(Object.entries(chosen));
  for (const { name, at } of parametersOf(plan)) {
    const value = valueAt(after, at);
    if (!Object.hasOwn(values, name) && sameJson(value, valueAt(before, at))) continue;
    if (values[name] === null || value === undefined || typeof value === 'object') result.delete(name);
    else result.set(name, value);
  }
  return Object.fromEntries(result);
}
