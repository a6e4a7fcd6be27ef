import { type Json, type JsonObject, mergePatchBetween } from '../model/json.js';
import { annotationOf, isBeingDeleted, type Shoot } from '../model/shoot.js';
import { boundPatch } from '../model/garden-request.js';
import { justDid } from '../pass/failures.js';
import type { Turn } from '../pass/turn.js';

// The first value replaced is the one to put back, however often a deletion writes over it afterwards.

export function rememberAnnotations(turn: Turn, shoot: Shoot, keys: string[]): void {
  const current = Object.fromEntries(keys.map((key) => [key, annotationOf(shoot, key) ?? null]));
  const { undo } = turn.work;
  turn.work.undo = { ...undo, annotations: { ...current, ...undo?.annotations } };
}

export function rememberHibernation(turn: Turn, shoot: Shoot): void {
  turn.work.undo = { hibernation: shoot.spec.hibernation ?? null, ...turn.work.undo };
}

function hibernationPatch(shoot: Shoot, original: Json): JsonObject {
  const { hibernation } = shoot.spec;
  return mergePatchBetween(hibernation ? { hibernation } : {}, original ? { hibernation: original } : {});
}

/** Puts back what a deletion that was called off had changed on the Shoot. */
export function undoDeletion(turn: Turn, shoot: Shoot): void {
  const { work } = turn;
  if (!work.undo || work.intent) return;
  const annotations = Object.entries(work.undo.annotations ?? {}).filter(
    ([key, original]) => (annotationOf(shoot, key) ?? null) !== original,
  );
  const spec = work.undo.hibernation === undefined ? {} : hibernationPatch(shoot, work.undo.hibernation);
  const nothingToDo = annotations.length === 0 && Object.keys(spec).length === 0;
  // Gardener freezes the spec of a Shoot that is being deleted.
  if (nothingToDo || justDid(turn, 'undo') || isBeingDeleted(shoot)) work.undo = null;
  else turn.ask('undo', boundPatch(shoot, { annotations: Object.fromEntries(annotations), spec }));
}
