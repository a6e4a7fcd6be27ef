import type { JsonObject } from '@app/lifecycle';
import type { Sandbox } from './lua/sandbox.js';
import type { CleanerSpec } from './manifest.js';
import { keyOf, metadataOf, type ObjectSource, textOf } from './objects.js';
import { type Match, transform } from './scripts.js';
import { select } from './select.js';

/** In how many runs in a row each object has matched, by uid. */
export type Occurrences = Record<string, number>;

export interface Plan {
  scanned: number;
  /** The matches to act on. */
  due: Match[];
  /** Those that have not yet matched `occurrenceThreshold` times in a row. */
  waiting: Match[];
  /** For the next run. An object that did not match is not in it, so its count starts again. */
  occurrences: Occurrences;
  /** Why nothing may be done, if the plan is beyond `blastRadiusLimit`. */
  refusal: string | null;
}

/** Runs every script of a Cleaner and changes nothing, so a script that fails on the last object has harmed none. */
export async function planRun(
  spec: CleanerSpec,
  source: ObjectSource,
  sandbox: Sandbox,
  before: Occurrences = {},
): Promise<Plan> {
  const { matches, scanned } = await select(spec, source, sandbox);
  const threshold = spec.occurrenceThreshold ?? 1;
  const countOf = ({ object }: Match): number => (before[identityOf(object)] ?? 0) + 1;
  const due = matches.filter((match) => countOf(match) >= threshold);
  return {
    scanned,
    due: spec.action === 'Transform' ? await transform(sandbox, spec.transform ?? '', due) : due,
    waiting: matches.filter((match) => countOf(match) < threshold),
    occurrences: Object.fromEntries(
      threshold > 1 ? matches.map((match) => [identityOf(match.object), countOf(match)]) : [],
    ),
    refusal: blastRadiusRefusal(spec, due.length, scanned),
  };
}

function identityOf(object: JsonObject): string {
  return textOf(metadataOf(object, 'uid')) || keyOf(object);
}

function blastRadiusRefusal({ action, blastRadiusLimit }: CleanerSpec, count: number, scanned: number): string | null {
  if (action === 'Scan') return null;
  const { maxCount, maxPercentage } = blastRadiusLimit ?? {};
  if (maxCount != null && count > maxCount) {
    return `${count} objects match, more than blastRadiusLimit.maxCount (${maxCount}) allows, so none is changed.`;
  }
  if (maxPercentage != null && count * 100 > maxPercentage * scanned) {
    return `${count} of ${scanned} objects match, more than blastRadiusLimit.maxPercentage (${maxPercentage}) allows, so none is changed.`;
  }
  return null;
}
