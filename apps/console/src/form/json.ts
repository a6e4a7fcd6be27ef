export type JsonObject = Record<string, unknown>;
export type Path = (string | number)[];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const childOf = (parent: unknown, key: string | number): unknown =>
  typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key) ? (parent as JsonObject)[key] : undefined;

export const valueAt = (root: unknown, path: Path): unknown => path.reduce(childOf, root);

export const keysOf = (...objects: JsonObject[]): string[] => [...new Set(objects.flatMap(Object.keys))];

export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  return isObject(a) && isObject(b) ? keysOf(a, b).every((key) => isSame(childOf(a, key), childOf(b, key))) : a === b;
}

/** A copy with the value at the path. Undefined removes it, and the objects that held nothing else. */
export function withValue(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(childOf(root, key), rest, value);
  if (Array.isArray(root)) return root.with(Number(key), child);
  const entries = Object.entries({ ...(root as JsonObject), [key]: child }).filter(([, each]) => each !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The JSON merge patch from one value to another, or undefined if they are the same. A list goes whole. */
export function patchBetween(before: unknown, after: unknown): unknown {
  if (isSame(before, after)) return undefined;
  if (!isObject(before) || !isObject(after)) return after ?? null;
  const entries = keysOf(before, after).map((key) => [key, patchBetween(childOf(before, key), childOf(after, key))]);
  return Object.fromEntries(entries.filter(([, patch]) => patch !== undefined));
}

/** The smallest parts in which two values differ. */
export function changesBetween(from: unknown, to: unknown, path = ''): { path: string; from: unknown; to: unknown }[] {
  if (isSame(from, to)) return [];
  if (Array.isArray(from) && Array.isArray(to) && from.length === to.length)
    return from.flatMap((item, index) => changesBetween(item, to[index], `${path}[${index}]`));
  if (!isObject(from) || !isObject(to)) return [{ path, from, to }];
  return keysOf(from, to).flatMap((key) =>
    changesBetween(childOf(from, key), childOf(to, key), path ? `${path}.${key}` : key),
  );
}
