import { type Json, valueAt } from '@app/lifecycle';
import { limitBreadth } from './breadth.js';
import { AnyObject } from './common.js';

const QUOTE_IT = 'must be text, but was read as a number, which loses a final zero: quote it, as in "1.30"';

export const ShootSpec = AnyObject.superRefine((spec, context) => {
  const refuseNumber = (part: Json, field: string[], pathOfPart: (string | number)[] = []): void => {
    if (typeof valueAt(part, field) !== 'number') return;
    context.addIssue({ code: 'custom', path: [...pathOfPart, ...field], message: QUOTE_IT });
  };
  limitBreadth(spec, context);
  refuseNumber(spec, ['kubernetes', 'version']);
  const workers = valueAt(spec, ['provider', 'workers']);
  for (const [index, pool] of Array.isArray(workers) ? workers.entries() : []) {
    refuseNumber(pool, ['kubernetes', 'version'], ['provider', 'workers', index]);
    refuseNumber(pool, ['machine', 'image', 'version'], ['provider', 'workers', index]);
  }
}).describe("Gardener's own Shoot spec. Fields that shootkeeper does not know pass through untouched.");
