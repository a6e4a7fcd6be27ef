import type { Schemas } from '@app/client';
import { isSame, type JsonObject, patchBetween, type Path, valueAt, withValue } from './json.js';

/** The parts of JSON Schema that a plan's schema uses. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  readOnly?: boolean;
  minimum?: number;
  maximum?: number;
  enum?: (string | number | boolean)[];
  oneOf?: { const: string; title: string; description?: string }[];
  properties?: Record<string, Schema>;
  additionalProperties?: unknown;
  items?: Schema;
}

export interface SpecField {
  label: string;
  /** The name of the plan's parameter, if it is one. */
  parameter?: string;
  schema: Schema;
  /** Its place in the spec that is being edited. */
  at: Path;
  /** The value that it had when the form opened. */
  start: unknown;
  /** Each way in which a refusal may name it. */
  paths: string[];
}

/** A spec as it was when the form opened, and as it is now. In `draft`, an emptied field is the empty text. */
export interface SpecEdit {
  base: JsonObject;
  draft: JsonObject;
}

function formatPath(at: Path, nameOf: (item: Path) => unknown): string {
  const parts = at.map((key, i) => (typeof key === 'string' ? `.${key}` : `[${String(nameOf(at.slice(0, i + 1)))}]`));
  return parts.join('').slice(1);
}

function fieldAt({ base, draft }: SpecEdit, at: Path, schema: Schema): SpecField {
  const byName = formatPath(at, (item) => valueAt(draft, [...item, 'name']) || item.at(-1));
  const byIndex = formatPath(at, (item) => item.at(-1));
  return { label: byName, schema, at, start: valueAt(base, at), paths: [`spec.${byName}`, `spec.${byIndex}`] };
}

/** Finds a path such as `provider.workers[pool].maximum`. Null if the spec has no such item. */
function locate(spec: JsonObject, path: string): Path | null {
  const at: Path = [];
  for (const [key, name] of path.matchAll(/\[([^\]]+)\]|[^.[]+/g)) {
    const list = valueAt(spec, at);
    const index = Array.isArray(list) ? list.findIndex((item) => valueAt(item, ['name']) === name) : -1;
    if (name !== undefined && index < 0) return null;
    at.push(name === undefined ? key : index);
  }
  return at;
}

function fieldsBelow(edit: SpecEdit, at: Path, schema: Schema): SpecField[] {
  const { properties, items, readOnly } = schema;
  const list = valueAt(edit.draft, at);
  if (items?.properties && Array.isArray(list))
    return list.flatMap((_, index) => fieldsBelow(edit, [...at, index], { readOnly, ...items }));
  if (!properties) return [fieldAt(edit, at, schema)];
  return Object.entries(properties).flatMap(([key, each]) => fieldsBelow(edit, [...at, key], { readOnly, ...each }));
}

/** A field for each parameter of a plan, and for each other value that it opens. A list has them for each item. */
export function fieldsOf(edit: SpecEdit, plan?: Pick<Schemas['Plan'], 'parameters'>, schema?: Schema): SpecField[] {
  const { parameters, spec } = schema?.properties ?? {};
  const named = Object.entries(plan?.parameters ?? {}).flatMap(([parameter, { path }]): SpecField[] => {
    const [at, before] = [locate(edit.draft, path), locate(edit.base, path)];
    const own = parameters?.properties?.[parameter];
    if (!at || !own) return [];
    const field = fieldAt(edit, at, own);
    const start = before ? valueAt(edit.base, before) : undefined;
    return [{ ...field, label: parameter, parameter, start, paths: [`parameters.${parameter}`, ...field.paths] }];
  });
  const open = spec ? fieldsBelow(edit, [], spec) : [];
  return [...named, ...open.filter((field) => !named.some(({ at }) => isSame(at, field.at)))];
}

function withStarts(spec: JsonObject, fields: SpecField[]): JsonObject {
  return fields.reduce((result, { at, start }) => (withValue(result, at, start) ?? {}) as JsonObject, spec);
}

/** The spec that the form stands for. An emptied field keeps the value that it had. */
export function specOf(draft: JsonObject, fields: SpecField[]): JsonObject {
  const emptied = fields.filter(({ at }) => valueAt(draft, at) === '');
  return withStarts(draft, emptied);
}

export function changedFields(draft: JsonObject, fields: SpecField[]): SpecField[] {
  const spec = specOf(draft, fields);
  return fields.filter(({ at, start }) => !isSame(valueAt(spec, at), start));
}

/** What a create or a PATCH must send for this edit, and nothing that has stayed as it was. */
export function requestOf(
  { base, draft }: SpecEdit,
  fields: SpecField[],
): Pick<Schemas['CreateCluster'], 'spec' | 'parameters'> {
  const spec = specOf(draft, fields);
  const chosen = changedFields(draft, fields).filter(({ parameter }) => parameter);
  const values = chosen.map(({ label, at }) => [label, valueAt(spec, at) ?? null]);
  return {
    spec: patchBetween(base, withStarts(spec, chosen)) as JsonObject | undefined,
    parameters: chosen.length > 0 ? (Object.fromEntries(values) as Record<string, string>) : undefined,
  };
}
