import {
  fieldOf,
  isObject,
  type Json,
  type JsonObject,
  mergePatch,
  mergePatchBetween,
  objectsIn,
  sameJson,
} from '../model/json.js';
import { fieldNameOf, type Path } from './paths.js';

/** Gardener and its extensions may add items to any list but these. */
const CLOSED = ['spec.provider.workers', 'spec.provider.workers.zones', 'spec.hibernation.schedules'];

/** The lists that are known to gain items and defaults, with the field that tells their items apart. */
const ITEM_KEYS = new Map([
  ['spec.extensions', 'type'],
  ['spec.dns.providers', 'type'],
  ['spec.tolerations', 'key'],
]);

/** Gardener fills in each of these fields of a DNS provider from the other. */
const DNS_CREDENTIALS = { secretName: null, credentialsRef: null };

export function isClosedList(path: Path): boolean {
  return typeof path.at(-1) === 'string' && CLOSED.includes(fieldNameOf(path));
}

/** Whether `actual` is `wanted` with nothing but additions, at any depth. */
export function extendsValue(actual: Json | undefined, wanted: Json, path: Path): boolean {
  if (wanted === null) return true;
  if (isObject(wanted)) {
    const fields = Object.entries(wanted);
    return (
      isObject(actual) && fields.every(([key, value]) => extendsValue(fieldOf(actual, key), value, [...path, key]))
    );
  }
  if (!Array.isArray(wanted) || !Array.isArray(actual)) return actual === wanted;
  if (isClosedList(path) && actual.length !== wanted.length) return false;
  if (ITEM_KEYS.has(fieldNameOf(path)))
    return wanted.every((item) => actual.some((each) => extendsValue(each, item, path)));
  let found = 0;
  for (const item of actual) if (found < wanted.length && extendsValue(item, wanted[found] as Json, path)) found += 1;
  return found === wanted.length;
}

/**
 * The live list with the change from `before` to `after` made in it, so that what Gardener added stays. Null if the
 * items cannot be told apart: the list is then replaced whole.
 */
export function mergedList(path: Path, [before, after, live]: (Json | undefined)[]): Json[] | null {
  const key = ITEM_KEYS.get(fieldNameOf(path));
  if (key === undefined) return null;
  const [was, wanted, actual] = [before, after, live].map((list = []) => {
    const items = new Map(objectsIn(list).map((item) => [item[key], item]));
    return Array.isArray(list) && items.size === list.length && !items.has(undefined) ? items : null;
  });
  if (!was || !wanted || !actual) return null;
  const merged = new Map([...actual].filter(([id]) => wanted.has(id) || !was.has(id)));
  for (const [id, item] of wanted) {
    const current = actual.get(id) ?? {};
    const changesCredentials = Object.keys(DNS_CREDENTIALS).some((f) => f in item && !sameJson(item[f], current[f]));
    const patches = [changesCredentials ? DNS_CREDENTIALS : {}, mergePatchBetween(was.get(id) ?? {}, item), item];
    merged.set(id, patches.reduce(mergePatch, current));
  }
  return [...merged.values()];
}

/** Below Kubernetes 1.35 Gardener fills in a DNS provider's `secretName`, and from 1.35 on it refuses that field. */
export function withoutFilledSecretNames(live: Json | undefined, asked: Json | undefined): JsonObject[] {
  const askedNames = objectsIn(asked).map(({ secretName }) => secretName);
  return objectsIn(live).map((provider) =>
    provider.credentialsRef && !askedNames.includes(provider.secretName)
      ? mergePatch(provider, { secretName: null })
      : provider,
  );
}
