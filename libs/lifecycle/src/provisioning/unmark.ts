import { HISTORY_FINALIZER, OUR_PREFIX } from '../model/marks.js';
import { finalizersOf, type Shoot } from '../model/shoot.js';
import { boundPatch, type PatchRequest } from '../model/garden-request.js';
import { finalizersWithout } from './ownership.js';

/** Takes off our finalizer, labels and annotations, and nothing else. Null if none is there. Check whose it is first. */
export function removalOfMarks(shoot: Shoot): PatchRequest | null {
  const labels = removalOfOurs(shoot.metadata.labels);
  const annotations = removalOfOurs(shoot.metadata.annotations);
  const marked = Object.keys({ ...labels, ...annotations }).length > 0;
  if (!marked && !finalizersOf(shoot).includes(HISTORY_FINALIZER)) return null;
  return boundPatch(shoot, { labels, annotations, finalizers: finalizersWithout(shoot, HISTORY_FINALIZER) });
}

function removalOfOurs(entries: Record<string, string> = {}): Record<string, null> {
  const ours = Object.keys(entries).filter((key) => key.startsWith(OUR_PREFIX));
  return Object.fromEntries(ours.map((key) => [key, null]));
}
