import { parse, stringify } from 'yaml';

type Spec = Record<string, unknown>;

export function valueAt(spec: Spec, path: string): unknown {
  return path.split('.').reduce<unknown>((part, key) => (Object(part) as Spec)[key], spec);
}

/** A plan's value as its field first shows it. */
export function textOf(value: unknown): string {
  if (value === undefined) return '';
  return typeof value === 'string' ? value : stringify(value).trimEnd();
}

/** Text stays text where the plan has text, and in a version: as YAML, 1.30 would be the number 1.3. */
function valueOf(text: string, path: string, planned: unknown): unknown {
  return typeof planned === 'string' || /version$/i.test(path) ? text : parse(text, { logLevel: 'error' });
}

/** The spec to send: only what differs from the plan. `errors` has the fields that cannot be read, by path. */
export function overridesOf(
  planned: Spec,
  typed: Record<string, string>,
): { spec: Spec; errors: Record<string, string> } {
  const spec: Spec = {};
  const errors: Record<string, string> = {};
  // A whole object goes first, so that a field inside it is not overwritten.
  for (const [path, raw] of Object.entries(typed).sort(([a], [b]) => a.length - b.length)) {
    const before = valueAt(planned, path);
    if (raw.trim() === '' || raw.trim() === textOf(before)) continue;
    try {
      const value = valueOf(typeof before === 'string' || !raw.includes('\n') ? raw.trim() : raw, path, before);
      const keys = path.split('.');
      const last = keys.pop() ?? path;
      const parent = keys.reduce((part, key) => (part[key] = Object.hasOwn(part, key) ? part[key] : {}) as Spec, spec);
      parent[last] = value;
    } catch (error) {
      errors[path] = `This is not valid YAML: ${(error as Error).message.split(':\n')[0]}`;
    }
  }
  return { spec, errors };
}

/** `a=b, c=d` as labels, or null if a part has no `=`. */
export function labelsOf(text: string): Record<string, string> | null {
  const pairs = text
    .split(',')
    .filter((pair) => pair.trim() !== '')
    .map((pair) => pair.split('=').map((part) => part.trim()));
  return pairs.every((pair): pair is [string, string] => pair.length === 2) ? Object.fromEntries(pairs) : null;
}
