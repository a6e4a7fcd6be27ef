import { isDeepStrictEqual } from 'node:util';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A key of an object, or the item of a list that has this `name`, as worker pools do. */
export type Segment = string | { name: string };
export type Path = Segment[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Own properties only, so that a key such as `constructor` is data like any other. */
export function fieldOf(value: Json | undefined, key: string): Json | undefined {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** Compares JSON values whatever the order of their keys, which PostgreSQL does not keep. */
export function sameJson(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(a, b, { skipPrototype: true });
}

/** Applies a JSON merge patch (RFC 7386) without changing either argument. */
export function mergePatch(target: JsonObject, patch: JsonObject): JsonObject {
  const merged = new Map(Object.entries(target));
  for (const [key, value] of Object.entries(patch)) {
    const current = merged.get(key);
    if (value === null) merged.delete(key);
    else merged.set(key, isObject(value) ? mergePatch(isObject(current) ? current : {}, value) : value);
  }
  return Object.fromEntries(merged);
}

/** The smallest merge patch that turns `from` into `to`. */
export function mergePatchBetween(from: JsonObject, to: JsonObject): JsonObject {
  const patch = new Map<string, Json>();
  for (const key of Object.keys(from)) if (!Object.hasOwn(to, key)) patch.set(key, null);
  for (const [key, value] of Object.entries(to)) {
    const before = fieldOf(from, key);
    if (sameJson(before, value)) continue;
    patch.set(key, isObject(before) && isObject(value) ? mergePatchBetween(before, value) : value);
  }
  return Object.fromEntries(patch);
}

export function objectsIn(list: Json | undefined): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** The same text for the same value, whatever the order of its keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}
