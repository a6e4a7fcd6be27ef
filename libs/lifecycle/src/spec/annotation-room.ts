import { OUR_PREFIX } from '../model/marks.js';
import type { Shoot } from '../model/shoot.js';
import { isGardenerKey } from './gardener-keys.js';

/** Kubernetes allows this much, keys and values together. */
const LIMIT_BYTES = 256 * 1024;
/** The rest is kept for the annotations that Gardener and shootkeeper add, such as the confirmation of a deletion. */
export const MAX_ANNOTATION_BYTES = LIMIT_BYTES - 8 * 1024;
/** Gardener adds to a write of ours, as with the name of whoever confirms a deletion. */
const GARDENERS_BYTES = 2048;

type Annotations = Record<string, string | null>;

export function annotationBytes(annotations: Annotations): number {
  const entries = Object.entries(annotations).filter(([, value]) => value !== null);
  return new TextEncoder().encode(entries.flat().join('')).length;
}

/** The annotations to write, with the removal of the largest of the owner's if they would not fit otherwise. */
export function withRoom(shoot: Shoot, annotations: Annotations): Annotations {
  const all = { ...shoot.metadata.annotations, ...annotations };
  let excess = annotationBytes(all) + GARDENERS_BYTES - LIMIT_BYTES;
  if (excess <= 0) return annotations;
  const owners = Object.entries(all)
    .filter(([key]) => !key.startsWith(OUR_PREFIX) && !isGardenerKey(key))
    .map(([key, value]) => ({ key, bytes: annotationBytes({ [key]: value }) }))
    .sort((a, b) => b.bytes - a.bytes);
  const removals: Annotations = {};
  for (const { key, bytes } of owners) {
    if (excess > 0) removals[key] = null;
    excess -= bytes;
  }
  return { ...removals, ...annotations };
}
