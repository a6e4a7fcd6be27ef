import { fieldOf, isObject, type Json, type JsonObject, type Path, sameJson, type Segment } from '../model/json.js';

export type { Path, Segment };

type Named = JsonObject & { name: string };

/** A list of objects with distinct names is edited item by item. Any other list is one value. */
export function isNamedList(value: Json | undefined): value is Named[] {
  if (!Array.isArray(value)) return false;
  const names = value.map((item) => fieldOf(item, 'name'));
  return names.every((name) => typeof name === 'string') && new Set(names).size === names.length;
}

export function childOf(value: Json | undefined, segment: Segment): Json | undefined {
  if (typeof segment === 'string') return fieldOf(value, segment);
  return Array.isArray(value) ? value.find((item) => fieldOf(item, 'name') === segment.name) : undefined;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce(childOf, root);
}

/** A path that names no item of a list stands for every item. */
export function hasValueAt(value: Json | undefined, [segment, ...rest]: Path): boolean {
  if (segment === undefined || value === undefined) return value !== undefined;
  if (typeof segment === 'string' && Array.isArray(value))
    return value.some((item) => hasValueAt(item, [segment, ...rest]));
  return hasValueAt(childOf(value, segment), rest);
}

/** The first item of a list, such as a worker pool, that a path leads through and the spec lacks. */
export function missingItem(spec: JsonObject, path: Path): Path | undefined {
  return path
    .map((_, index) => path.slice(0, index + 1))
    .find((prefix) => typeof prefix.at(-1) === 'object' && valueAt(spec, prefix) === undefined);
}

export function segmentsOf(value: Json | undefined): Segment[] {
  if (isObject(value)) return Object.keys(value);
  return isNamedList(value) ? value.map(({ name }) => ({ name })) : [];
}

export function startsWith(path: Path, prefix: Path): boolean {
  return sameJson(path.slice(0, prefix.length), prefix);
}

function keysAlong(path: Path): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => JSON.stringify(path.slice(0, length)));
}

/** Tells whether a path is one of `paths`, or lies inside one. */
export function anyAbove(paths: Path[]): (path: Path) => boolean {
  const keys = new Set(paths.map((path) => JSON.stringify(path)));
  return (path) => keysAlong(path).some((key) => keys.has(key));
}

/** Tells whether a path is one of `paths`, lies inside one, or holds one. */
export function anyAround(paths: Path[]): (path: Path) => boolean {
  const [isInside, holders] = [anyAbove(paths), new Set(paths.flatMap(keysAlong))];
  return (path) => holders.has(JSON.stringify(path)) || isInside(path);
}

/** The field that a path leads to, in whichever item of a list, such as `provider.workers.maximum`. */
export function fieldNameOf(path: Path): string {
  return path.filter((segment) => typeof segment === 'string').join('.');
}

export function distinct<T>(items: T[], keyOf: (item: T) => unknown = (item) => item): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(keyOf(item)), item])).values()];
}

export function formatPath(path: Path): string {
  return path.map((step, i) => (typeof step === 'string' ? `${i > 0 ? '.' : ''}${step}` : `[${step.name}]`)).join('');
}

/** The reverse of `formatPath`. */
export function parsePath(text: string): Path {
  return [...text.matchAll(/\[([^\]]+)\]|[^.[]+/g)].map(([key, name]) => (name === undefined ? key : { name }));
}

/** The smallest parts in which two values differ. An item that one list lacks is one part. */
export function changedPaths(before: Json | undefined, after: Json | undefined, path: Path = []): Path[] {
  if (sameJson(before, after)) return [];
  const isWholeItem = typeof path.at(-1) === 'object' && (before === undefined || after === undefined);
  const both = (test: (value: Json) => boolean): boolean => [before, after].every((v) => v === undefined || test(v));
  const segments = distinct([...segmentsOf(before), ...segmentsOf(after)]);
  if (isWholeItem || segments.length === 0 || !(both(isObject) || both(isNamedList))) return [path];
  return segments.flatMap((step) => changedPaths(childOf(before, step), childOf(after, step), [...path, step]));
}

/** Sets the children in one go: a copy of the parent for each would take time by the square of their number. */
function withChildren(parent: Json | undefined, children: [Segment, Json | undefined][]): Json | undefined {
  let result = parent;
  for (const [segment, child] of children) {
    if (typeof segment === 'string') {
      if (result === parent || !isObject(result)) result = isObject(result) ? { ...result } : {};
      if (child === undefined) delete result[segment];
      else result[segment] = child;
    } else {
      const items = Array.isArray(result) ? result : [];
      const index = items.findIndex((item) => fieldOf(item, 'name') === segment.name);
      const replacement = child === undefined ? [] : [child];
      result = index < 0 ? [...items, ...replacement] : items.toSpliced(index, 1, ...replacement);
    }
  }
  return result;
}

/** `target` with what `source` has at each path, or without it if `source` has nothing there. The rest is untouched. */
export function copyPaths(source: Json | undefined, target: Json | undefined, paths: Path[]): Json | undefined {
  if (paths.some((path) => path.length === 0)) return source;
  const children: [Segment, Json | undefined][] = [];
  for (const group of Map.groupBy(paths, ([segment]) => JSON.stringify(segment)).values()) {
    const segment = group[0]?.[0] as Segment;
    const [from, onto] = [childOf(source, segment), childOf(target, segment)];
    if (onto === undefined && from === undefined) continue;
    // Half a worker pool is no use, so one that has gone from the target comes back whole.
    const isWhole = onto === undefined && typeof segment === 'object';
    const below = group.map((path) => path.slice(1));
    const child = isWhole ? from : copyPaths(from, onto, below);
    const leftEmpty = from === undefined && (sameJson(child, {}) || sameJson(child, []));
    children.push([segment, leftEmpty ? undefined : child]);
  }
  return withChildren(target, children);
}

export function withValue(spec: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const source = path.reduceRight<Json | undefined>((child, segment) => {
    if (child === undefined) return undefined;
    return typeof segment === 'string' ? { [segment]: child } : [{ ...(child as JsonObject), ...segment }];
  }, value);
  return copyPaths(source, spec, [path]) as JsonObject;
}

/** `root` with a value at each path. An undefined value removes what is there. */
export function withValues(root: Json | undefined, values: [Path, Json | undefined][]): Json | undefined {
  const whole = values.find(([path]) => path.length === 0);
  if (whole) return whole[1];
  const groups = Map.groupBy(values, ([[segment]]) => JSON.stringify(segment)).values();
  const children = Array.from(groups, (group): [Segment, Json | undefined] => {
    const segment = group[0]?.[0][0] as Segment;
    const below = group.map(([path, value]): [Path, Json | undefined] => [path.slice(1), value]);
    return [segment, withValues(childOf(root, segment), below)];
  });
  return root === undefined && children.every(([, child]) => child === undefined) ? root : withChildren(root, children);
}
