import { isObject, type Json } from '@app/lifecycle';
import type { z } from 'zod';

// Comparing and editing a Shoot takes time by the square of these, and one process serves every tenant.
const MAX_ENTRIES = 1000;
const MAX_FIELDS = 20_000;

/** Refuses what no real Shoot comes near. A list of plain values is handled whole, so it may be of any length. */
export function limitBreadth(root: Json, context: z.RefinementCtx): void {
  let fields = 0;
  const visit = (value: Json, path: (string | number)[]): void => {
    const isListOfObjects = Array.isArray(value) && value.some(isObject);
    const entries = isObject(value) ? Object.entries(value) : isListOfObjects ? [...value.entries()] : [];
    if (entries.length > MAX_ENTRIES) {
      return context.addIssue({ code: 'custom', path, message: `must have at most ${MAX_ENTRIES} entries` });
    }
    fields += entries.length;
    for (const [key, item] of entries) visit(item, [...path, key]);
  };
  visit(root, []);
  if (fields > MAX_FIELDS)
    context.addIssue({ code: 'custom', message: `must have at most ${MAX_FIELDS} fields in all` });
}
