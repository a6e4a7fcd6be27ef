import type { Difference, Warning } from '../model/cluster.js';
import { sameJson } from '../model/json.js';
import { wantsHibernation } from '../model/observation.js';
import { fieldAt } from './fields.js';
import type { JudgedEdit } from './judge-edit.js';
import { anyAround, formatPath, type Path, valueAt } from './paths.js';

const MAX_WARNINGS = 20;

/** Reads the text of a `Warning` header. Kubernetes quotes an unknown field, and Gardener names a field in its prose. */
export function gardenWarning(message: string): Warning {
  const path = /^(?:unknown|duplicate) field "(.+)"$/.exec(message)?.[1] ?? /\bspec(\.\w+|\[\d+\])+/.exec(message)?.[0];
  return { path: path ?? '', message };
}

export function ignoredKeyWarning([part, key]: Path): Warning {
  return { path: `${part as string}[${JSON.stringify(key)}]`, message: "is Gardener's own, so it was left out" };
}

/** The fields of the spec that a PATCH names in vain: it leaves them as they were asked for, and the Shoot differs. */
export function unwrittenWarnings({ expected, desired, restated, written }: JudgedEdit): Warning[] {
  const isWritten = anyAround(written);
  return restated.flatMap((path) => {
    if (path[0] !== 'spec' || isWritten(path)) return [];
    const [field, wanted] = [formatPath(path), valueAt(desired, path)];
    if (field === 'spec.hibernation.enabled' && wantsHibernation(desired) !== wantsHibernation(expected)) {
      const message = 'is not written, because it was asked for before. Send a request to hibernate or wake instead';
      return [{ path: field, message }];
    }
    const message =
      'is not removed, because Gardener or someone else has set it. Ask for its value first, then remove it';
    return wanted === undefined && valueAt(expected, path) !== undefined ? [{ path: field, message }] : [];
  });
}

/** A duration or a quantity. Gardener stores those in its own spelling, such as `1h0m0s` for `1h`. */
const AMOUNT = /^\d[\w.µ]*$/;
const EMPTY = [false, 0, '', [], {}];

/** The values that the garden has replaced or left out, though it accepted their write. An unknown field has its own warning. */
export function overruledWarnings(differences: Difference[]): Warning[] {
  return differences.flatMap(({ path, wanted, actual }) => {
    const isRespelled = typeof actual === 'string' && AMOUNT.test(actual);
    const isOmitted = actual === undefined && EMPTY.some((empty) => sameJson(wanted, empty));
    const isWarnedOf = path[0] === 'spec' && !fieldAt(path.slice(1));
    if (isRespelled || isOmitted || isWarnedOf) return [];
    const stored = actual === undefined ? 'left it out' : `stored ${JSON.stringify(actual).slice(0, 120)} instead`;
    return [{ path: formatPath(path), message: `was sent, but the garden ${stored}` }];
  });
}

/** Adds warnings to those that are known. A field gets one warning, and so does a text. */
export function withWarnings(known: Warning[], more: Warning[]): Warning[] {
  const byKey = Map.groupBy([...known, ...more], ({ path, message }) => path || message);
  return [...byKey.values()].map(([first]) => first as Warning).slice(0, MAX_WARNINGS);
}
