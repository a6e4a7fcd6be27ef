import { type Cluster, type Desired, desiredOf, type UnsentEdit } from '../model/cluster.js';
import { isObject, type Json, type JsonObject, mergePatchBetween, sameJson } from '../model/json.js';
import type { Shoot } from '../model/shoot.js';
import { liveOf } from './drift.js';
import { changedPaths, copyPaths, type Path, startsWith, valueAt } from './paths.js';
import { isAtLeast, isKubernetesVersion } from './versions.js';

export type Edit = {
  spec?: JsonObject;
  labels?: Record<string, string | null>;
  annotations?: Record<string, string | null>;
};

/** The Shoot's spec, labels and annotations once `paths` have been written to it. */
export function liveAfter(desired: Desired, shoot: Shoot, paths: Path[]): Desired {
  const source = desiredOf(desired);
  const live = liveOf(shoot);
  // Gardener resolves a short or missing version to its newest, so sending one that is already met would upgrade.
  const isMet = (path: Path): boolean => {
    const wanted = valueAt(source, path);
    const unpinned = wanted === undefined && path.length === 3;
    return isKubernetesVersion(path) && (unpinned || isAtLeast(valueAt(live, path), wanted));
  };
  const unmet = paths.filter((path) => !isMet(path));
  return withPathsFrom(source, live, unmet);
}

/** The merge patch that writes `paths` and leaves every default and upgrade in place, or null if it would be empty. */
export function editOf(desired: Desired, shoot: Shoot, paths: Path[]): Edit | null {
  const patch = mergePatchBetween(liveOf(shoot), liveAfter(desired, shoot, paths));
  return Object.keys(patch).length > 0 ? patch : null;
}

/** What was asked for before a refused edit. For a write that may have landed meanwhile, the Shoot has the answer. */
export function rolledBack({ before, basis, maybeWritten }: UnsentEdit, shoot: Shoot): Desired {
  return { ...withPathsFrom(liveOf(shoot), before, maybeWritten), ...basis };
}

function withPathsFrom(source: Desired, target: Desired, paths: Path[]): Desired {
  return copyPaths(source, target, paths) as Desired;
}

function namedPaths(patch: Json, path: Path): Path[] {
  return isObject(patch) ? Object.entries(patch).flatMap(([key, value]) => namedPaths(value, [...path, key])) : [path];
}

/**
 * What a PATCH has to write: whatever it changes, and drifted fields that it restates. A list that it changes
 * restates nothing, so that resizing one worker pool does not undo what someone did to another.
 */
export function pathsToWrite(cluster: Cluster, after: Desired, patch: JsonObject): Path[] {
  const before = desiredOf(cluster);
  const restated = namedPaths(patch, []).filter((path) => sameJson(valueAt(before, path), valueAt(after, path)));
  const drifted = cluster.work.drift.map(({ path }) => path);
  return [...changedPaths(before, after), ...drifted.filter((path) => restated.some((p) => startsWith(path, p)))];
}
