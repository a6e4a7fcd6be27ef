import type { Exchange, GardenRequest } from '../model/garden-request.js';
import { fieldOf, isObject, mergePatch } from '../model/json.js';
import type { Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { annotationsInTheWay } from '../spec/annotation-room.js';

/** A deletion has to write annotations. If the Shoot has no room for them, the same write removes its owner's largest. */
export function withRoom(request: GardenRequest, shoot: Shoot): GardenRequest {
  const annotations = request.verb === 'patch' ? fieldOf(request.patch.metadata, 'annotations') : undefined;
  if (request.verb !== 'patch' || !isObject(annotations)) return request;
  const evicted = annotationsInTheWay(
    mergePatch(shoot.metadata.annotations ?? {}, annotations) as Record<string, string>,
  );
  if (evicted.length === 0) return request;
  const removals = Object.fromEntries(evicted.map((key) => [key, null]));
  const metadata = { ...(request.patch.metadata as object), annotations: { ...removals, ...annotations } };
  return { ...request, evicted, patch: { ...request.patch, metadata } };
}

export function noteEvictions(draft: Draft, { action, outcome }: Exchange): void {
  if (action.verb !== 'patch' || !action.evicted || outcome.kind !== 'done') return;
  const message = `The Shoot had no room for the annotations of its deletion, so these were removed: ${action.evicted.join(', ')}.`;
  draft.note({ reason: 'annotations_removed', message, evidence: { keys: action.evicted } });
}
