import { isObject, type Json, type JsonObject, type Path } from '../model/json.js';
import { SHOOT_SPEC_FIELDS } from './field-table.js';
import type { Fault } from './plan.js';

export type FieldType = 'string' | 'integer' | 'number' | 'boolean' | 'scalar' | 'object' | 'array' | 'any';

/** An object without `fields` takes any keys, as a provider's own configuration does. */
export interface Field {
  type: FieldType;
  fields?: Map<string, Field>;
  items?: Field;
}

const MAX_TYPOS = 2;
const IN_WORDS: Record<FieldType, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  scalar: 'a number or text',
  object: 'an object',
  array: 'a list',
  any: 'any value',
};

function fieldOfType(type = 'string'): Field {
  if (type.endsWith('[]')) return { type: 'array', items: fieldOfType(type.slice(0, -2)) };
  const entries = SHOOT_SPEC_FIELDS[type]?.split(/\s+/).map((entry) => entry.split(':') as [string, string?]);
  if (!entries) return { type: type as FieldType };
  return { type: 'object', fields: new Map(entries.map(([name, itsType]) => [name, fieldOfType(itsType)])) };
}

const SPEC = fieldOfType('ShootSpec');

function childField(field: Field | undefined, segment: Path[number]): Field | undefined {
  if (field?.type === 'any' || (field?.type === 'object' && !field.fields)) return { type: 'any' };
  if (typeof segment !== 'string') return field?.items;
  return field?.items ? childField(field.items, segment) : field?.fields?.get(segment);
}

/** Gardener's field at a path inside the spec. A path that names no item of a list stands for every item. */
export function fieldAt(path: Path): Field | undefined {
  return path.reduce(childField, SPEC);
}

/** Why a value does not have this type, or null if it has. */
export function typeFault(type: FieldType, value: Json | undefined): string | null {
  const actual = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
  const fits =
    type === 'any' ||
    type === actual ||
    (type === 'integer' && Number.isInteger(value)) ||
    (type === 'scalar' && (actual === 'string' || actual === 'number'));
  return fits ? null : `must be ${IN_WORDS[type]}`;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + +(a[i] !== b[j])));
    row = next;
  }
  return row.at(-1)!;
}

function suggestion(name: string, parent: Field | undefined): string {
  const meant = [...((parent?.items ?? parent)?.fields?.keys() ?? [])].find(
    (known) =>
      Math.abs(known.length - name.length) <= MAX_TYPOS &&
      editDistance(known.toLowerCase(), name.toLowerCase()) <= MAX_TYPOS,
  );
  return meant ? `; did you mean ${meant}?` : '';
}

/** Why a path leads to no field of a Shoot's spec, or null if it leads to one. */
export function pathFault(path: Path): string | null {
  const index = path.findIndex((_, i) => !fieldAt(path.slice(0, i + 1)));
  const segment = path[index];
  if (segment === undefined) return null;
  if (typeof segment !== 'string') return `[${segment.name}] follows a field that is not a list`;
  return `a Shoot has no field ${segment} there${suggestion(segment, fieldAt(path.slice(0, index)))}`;
}

function* faultsIn(value: Json, field: Field, path: string): Generator<Fault & { isUnknown?: true }> {
  const message = value === null ? null : typeFault(field.type, value);
  if (message) yield { path, message };
  else if (Array.isArray(value) && field.items) {
    for (const [index, item] of value.entries()) yield* faultsIn(item, field.items, `${path}[${index}]`);
  } else if (isObject(value) && field.fields) {
    for (const [name, child] of Object.entries(value)) {
      const known = field.fields.get(name);
      if (known) yield* faultsIn(child, known, `${path}.${name}`);
      else
        yield { path: `${path}.${name}`, message: `is no field of a Shoot${suggestion(name, field)}`, isUnknown: true };
    }
  }
}

const MAX_FAULTS = 100;

function faultsOf(spec: JsonObject, unknown: boolean): Fault[] {
  return faultsIn(spec, SPEC, 'spec')
    .filter(({ isUnknown = false }) => isUnknown === unknown)
    .map(({ path, message }) => ({ path, message }))
    .take(MAX_FAULTS)
    .toArray();
}

/** Gardener drops these in silence. Another version of Gardener may know them, so they are worth a warning only. */
export function unknownFieldFaults(spec: JsonObject): Fault[] {
  return faultsOf(spec, true);
}

export function wrongTypeFaults(spec: JsonObject): Fault[] {
  return faultsOf(spec, false);
}
