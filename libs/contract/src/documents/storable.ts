import { DocumentError, MAX_DEPTH, TOO_DEEP } from './document-error.js';
import { isObject } from './is-object.js';

/** Why PostgreSQL could not keep this text as it is, if so. */
export function textFault(text: string): string | undefined {
  if (text.includes('\0')) return 'must not contain a NUL character';
  if (!text.isWellFormed()) return 'must not contain half of a surrogate pair';
  return undefined;
}

function faultOf(value: unknown): string | undefined {
  if (typeof value === 'string') return textFault(value);
  const exact = typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return exact ? undefined : 'is a number that cannot be kept exactly; if it is text, quote it';
}

/** Throws a `DocumentError` with the path of the first value that would be lost or changed on its way to storage. */
export function assertStorable(value: unknown, path: (string | number)[] = []): void {
  const fault = faultOf(value);
  if (fault) throw new DocumentError(fault, { path });
  if (!Array.isArray(value) && !isObject(value)) return;
  if (path.length >= MAX_DEPTH) throw new DocumentError(TOO_DEEP);
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    // Libraries along the way would drop this key silently, or take it for the object's prototype.
    const keyFault = key === '__proto__' ? 'is not allowed as a key' : faultOf(key);
    if (keyFault) throw new DocumentError(keyFault, { path });
    assertStorable(item, path);
    path.pop();
  }
}
