import { OUR_PREFIX } from '../model/marks.js';
import { isGardenerKey } from './gardener-keys.js';

/** Kubernetes allows this much, keys and values together. */
const LIMIT_BYTES = 256 * 1024;
/** The rest is kept for the annotations that Gardener and shootkeeper add, such as the confirmation of a deletion. */
export const MAX_ANNOTATION_BYTES = LIMIT_BYTES - 8 * 1024;
/** Gardener adds to a write of ours, as with the name of whoever confirms a deletion. */
const GARDENERS_BYTES = 2048;

export function annotationBytes(annotations: Record<string, string | null>): number {
  const entries = Object.entries(annotations).filter(([, value]) => value !== null);
  return new TextEncoder().encode(entries.flat().join('')).length;
}

/** The fewest of the owner's annotations that have to go for the rest to fit on a Shoot. */
export function annotationsInTheWay(annotations: Record<string, string>): string[] {
  let excess = annotationBytes(annotations) + GARDENERS_BYTES - LIMIT_BYTES;
  const largestFirst = Object.entries(excess > 0 ? annotations : {})
    .filter(([key]) => !key.startsWith(OUR_PREFIX) && !isGardenerKey(key))
    .map(([key, value]) => ({ key, bytes: annotationBytes({ [key]: value }) }))
    .sort((a, b) => b.bytes - a.bytes);
  const keys: string[] = [];
  for (const { key, bytes } of largestFirst) {
    if (excess > 0) keys.push(key);
    excess -= bytes;
  }
  return keys;
}
