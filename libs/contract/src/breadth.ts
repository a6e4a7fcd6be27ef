import { isObject, type Json } from '@app/lifecycle';
import type { z } from 'zod';
import { LIMITS } from './limits.js';

interface Excess {
  path: (string | number)[];
  message: string;
}

interface Breadth {
  entries: number;
  fields: number;
  pathBytes: number;
  /** Whether a list of plain values here is handled whole, and so counts as one field. */
  isWhole(path: Excess['path']): boolean;
}

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** Stops at the first limit that is passed, so its own work is bounded too. */
function excessOf(root: unknown, most: Breadth): Excess | undefined {
  const path: Excess['path'] = [];
  let [fields, pathBytes] = [0, 0];
  const visit = (value: unknown, pathLength: number): Excess | undefined => {
    if (typeof value !== 'object' || value === null) return undefined;
    if (Array.isArray(value) && most.isWhole(path) && value.every(isPlain)) return undefined;
    const keys = Array.isArray(value) ? value.keys() : Object.keys(value);
    const { length } = Array.isArray(keys) ? keys : (value as unknown[]);
    if (length > most.entries) return { path, message: `must have at most ${most.entries} entries` };
    if ((fields += length) > most.fields)
      return { path: [], message: `must have at most ${most.fields} fields in all` };
    for (const key of keys) {
      const ownLength = pathLength + String(key).length + 1;
      if ((pathBytes += ownLength) > most.pathBytes) {
        return {
          path: [],
          message: `must have shorter keys: its fields' paths may have ${most.pathBytes} characters in all`,
        };
      }
      path.push(key);
      const excess = visit((value as Record<string | number, unknown>)[key], ownLength);
      if (excess) return excess;
      path.pop();
    }
    return undefined;
  };
  return visit(root, 0);
}

/** Refuses what no real Shoot comes near. */
export function limitBreadth(root: Json, context: z.RefinementCtx): void {
  const { specEntries: entries, specFields: fields, specPathBytes: pathBytes, specBytes } = LIMITS;
  const excess = excessOf(root, { entries, fields, pathBytes, isWhole: () => true });
  if (excess) context.addIssue({ code: 'custom', ...excess });
  else if (new TextEncoder().encode(JSON.stringify(root)).length > specBytes) {
    context.addIssue({ code: 'custom', message: `must be at most ${specBytes} bytes as JSON` });
  }
}

/** Asked before any schema, which would go on to find a fault in each of half a million values. */
export function excessOfBody(body: unknown): Excess | undefined {
  // No schema looks into a Shoot's spec. A Cleaner has a `spec` too, and that is checked.
  const hasShoots = !isObject(body) || body.kind !== 'Cleaner';
  const isWhole = (path: Excess['path']): boolean => hasShoots && path.slice(0, -1).includes('spec');
  return excessOf(body, { entries: LIMITS.bodyEntries, fields: LIMITS.bodyValues, pathBytes: Infinity, isWhole });
}
