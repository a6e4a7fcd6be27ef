import { boundPatch } from '../model/garden-request.js';
import { type Json, type JsonObject, mergePatchBetween } from '../model/json.js';
import { annotationOf, isBeingDeleted, type Shoot } from '../model/shoot.js';
import type { Draft } from '../pass/draft.js';
import { justDid } from '../pass/failures.js';
import type { Proposal, ShootContext } from '../pass/rule.js';

// The first value replaced is the one to put back, however often a deletion writes over it afterwards.

export function rememberAnnotations({ work }: Draft, shoot: Shoot, keys: string[]): void {
  const current = Object.fromEntries(keys.map((key) => [key, annotationOf(shoot, key) ?? null]));
  work.undo = { ...work.undo, annotations: { ...current, ...work.undo?.annotations } };
}

export function rememberHibernation({ work }: Draft, shoot: Shoot): void {
  work.undo = { hibernation: shoot.spec.hibernation ?? null, ...work.undo };
}

function hibernationPatch(shoot: Shoot, original: Json): JsonObject {
  const { hibernation } = shoot.spec;
  return mergePatchBetween(hibernation ? { hibernation } : {}, original ? { hibernation: original } : {});
}

/** Puts back what a deletion that was called off had changed on the Shoot. */
export function undoDeletion(context: ShootContext): Proposal[] {
  const { shoot } = context;
  const { undo, intent } = context.cluster.work;
  if (!undo || intent) return [];
  const annotations = Object.entries(undo.annotations ?? {}).filter(
    ([key, original]) => (annotationOf(shoot, key) ?? null) !== original,
  );
  const spec = undo.hibernation === undefined ? {} : hibernationPatch(shoot, undo.hibernation);
  const nothingToDo = annotations.length === 0 && Object.keys(spec).length === 0;
  // Gardener freezes the spec of a Shoot that is being deleted.
  if (nothingToDo || justDid(context, 'undo') || isBeingDeleted(shoot)) {
    return [{ record: (draft) => draft.setWork({ undo: null }) }];
  }
  return [{ request: boundPatch('undo', shoot, { annotations: Object.fromEntries(annotations), spec }) }];
}
