import { type JsonObject, sameJson } from '../model/json.js';
import type { Plan } from '../model/plan.js';
import { changedPaths, formatPath, type Path } from './paths.js';

/** What is wrong with one field of a request. */
export interface Fault {
  path: string;
  message: string;
}

export function isOverridable(path: Path, overridable: string[]): boolean {
  const keys = path.filter((segment) => typeof segment === 'string');
  return overridable.some((allowed) => allowed.split('.').every((key, i) => keys[i] === key));
}

/** The changes from `before` to `after` that the plan leaves no room for. Restating a value changes nothing. */
export function overrideFaults(
  plan: Pick<Plan, 'name' | 'overridable'>,
  before: JsonObject,
  after: JsonObject,
  parameters: { name: string; at: Path }[] = [],
): Fault[] {
  const allowed = [...plan.overridable, ...parameters.map(({ name }) => `parameters.${name}`)].join(', ') || 'nothing';
  return changedPaths(before, after)
    .filter((path) => !isOverridable(path, plan.overridable) && !parameters.some(({ at }) => sameJson(path, at)))
    .map((path) => ({
      path: formatPath(['spec', ...path]),
      message: `is fixed by the plan ${plan.name}, which lets you set: ${allowed}`,
    }));
}
