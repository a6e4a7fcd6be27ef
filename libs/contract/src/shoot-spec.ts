import { fieldOf, type Json, type JsonObject } from '@app/lifecycle';
import { limitBreadth } from './breadth.js';
import { AnyObject } from './common.js';

type Path = (string | number)[];

const QUOTE_IT = 'must be text, but was read as a number, which loses a final zero: quote it, as in "1.30"';

function valueAt(spec: JsonObject, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(
    (value, key) => (Array.isArray(value) ? value[Number(key)] : fieldOf(value, String(key))),
    spec,
  );
}

function versionPaths(spec: JsonObject): Path[] {
  const workers = valueAt(spec, ['provider', 'workers']);
  const ofWorkers = (Array.isArray(workers) ? workers : []).flatMap((_, index) => [
    ['provider', 'workers', index, 'kubernetes', 'version'],
    ['provider', 'workers', index, 'machine', 'image', 'version'],
  ]);
  return [['kubernetes', 'version'], ...ofWorkers];
}

export const ShootSpec = AnyObject.superRefine((spec, context) => {
  limitBreadth(spec, context);
  for (const path of versionPaths(spec)) {
    if (typeof valueAt(spec, path) === 'number') context.addIssue({ code: 'custom', path, message: QUOTE_IT });
  }
}).describe("Gardener's own Shoot spec. Fields that shootkeeper does not know pass through untouched.");
