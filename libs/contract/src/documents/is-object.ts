import type { JsonObject } from '@app/lifecycle';

/** Not the one in `@app/lifecycle`: the command line reads documents, and loading the rules would double its start-up. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
