import type { Warning } from '../model/cluster.js';
import type { Path } from './paths.js';

const MAX_WARNINGS = 20;

/** Reads the text of a `Warning` header. Kubernetes quotes an unknown field, and Gardener names a field in its prose. */
export function gardenWarning(message: string): Warning {
  const path = /^(?:unknown|duplicate) field "(.+)"$/.exec(message)?.[1] ?? /\bspec(\.\w+|\[\d+\])+/.exec(message)?.[0];
  return { path: path ?? '', message };
}

export function ignoredKeyWarning([part, key]: Path): Warning {
  return { path: `${part as string}[${JSON.stringify(key)}]`, message: "is Gardener's own, so it was left out" };
}

/** Adds warnings to those that are known. A field gets one warning, and so does a text. */
export function withWarnings(known: Warning[], more: Warning[]): Warning[] {
  const byKey = Map.groupBy([...known, ...more], ({ path, message }) => path || message);
  return [...byKey.values()].map(([first]) => first as Warning).slice(0, MAX_WARNINGS);
}
