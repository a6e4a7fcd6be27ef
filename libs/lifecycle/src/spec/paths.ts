import { fieldOf, isObject, type Json, type JsonObject, sameJson } from '../json.js';

/** A key of an object, or the item of a list that has this `name`, as worker pools do. */
export type Segment = string | { name: string };
export type Path = Segment[];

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

export function segmentsOf(value: Json | undefined): Segment[] {
  if (isObject(value)) return Object.keys(value);
  return isNamedList(value) ? value.map(({ name }) => ({ name })) : [];
}

export function startsWith(path: Path, prefix: Path): boolean {
  return sameJson(path.slice(0, prefix.length), prefix);
}

export function distinct<T extends Segment | Path>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

export function formatPath(path: Path): string {
  return path.map((step, i) => (typeof step === 'string' ? `${i > 0 ? '.' : ''}${step}` : `[${step.name}]`)).join('');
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

function withChild(parent: Json | undefined, segment: Segment, child: Json | undefined): Json {
  if (typeof segment === 'string') {
    const { [segment]: _replaced, ...others } = isObject(parent) ? parent : {};
    return child === undefined ? others : { ...others, [segment]: child };
  }
  const items = Array.isArray(parent) ? parent : [];
  const index = items.findIndex((item) => fieldOf(item, 'name') === segment.name);
  const replacement = child === undefined ? [] : [child];
  return index < 0 ? [...items, ...replacement] : items.toSpliced(index, 1, ...replacement);
}

/** `target` with what `source` has at `path`, or without it if `source` has nothing there. The rest is untouched. */
export function copyPath(source: Json | undefined, target: Json | undefined, path: Path): Json | undefined {
  const [segment, ...rest] = path;
  if (segment === undefined) return source;
  const [from, onto] = [childOf(source, segment), childOf(target, segment)];
  if (onto === undefined && from === undefined) return target;
  // Half a worker pool is no use, so one that has gone from the target comes back whole.
  if (onto === undefined && typeof segment === 'object') return withChild(target, segment, from);
  const child = copyPath(from, onto, rest);
  const leftEmpty = from === undefined && (sameJson(child, {}) || sameJson(child, []));
  return withChild(target, segment, leftEmpty ? undefined : child);
}
