import { type Cluster, type Desired, desiredOf, type UnsentEdit } from '../model/cluster.js';
import { isObject, type Json, type JsonObject, mergePatch, mergePatchBetween, sameJson } from '../model/json.js';
import { OPERATION_ID_ANNOTATION } from '../model/marks.js';
import { annotationOf, OPERATION_ANNOTATION, type Shoot } from '../model/shoot.js';
import { dependentDefaults } from './defaults.js';
import { liveOf } from './drift.js';
import { mergedList, withoutFilledSecretNames } from './lists.js';
import { changedPaths, copyPaths, type Path, valueAt, withValues } from './paths.js';
import { isVersion, standsFor } from './versions.js';

export type Edit = {
  spec?: JsonObject;
  labels?: Record<string, string | null>;
  annotations?: Record<string, string | null>;
};

export const OPERATION_PATH: Path = ['annotations', OPERATION_ANNOTATION];
const VERSION: Path = ['spec', 'kubernetes', 'version'];
const DNS_PROVIDERS: Path = ['spec', 'dns', 'providers'];

/** In characters. One edit's own removals are kept whatever their length. */
const MAX_OLD_REMOVALS = 256 * 1024;

/**
 * Edits pile up while they cannot be written, and a key that one adds and the next removes leaves its path behind.
 * The oldest of those are dropped, so that the row stops growing. A path with a value before or now is always kept.
 */
export function withoutOldRemovals(paths: Path[], before: Desired, desired: Desired): Path[] {
  let room = MAX_OLD_REMOVALS;
  const isKept = (path: Path): boolean =>
    valueAt(before, path) !== undefined ||
    valueAt(desired, path) !== undefined ||
    (room -= JSON.stringify(path).length) >= 0;
  return paths.toReversed().filter(isKept).reverse();
}

export function desiredAfter(cluster: Desired, edit: Edit): Desired {
  return mergePatch(desiredOf(cluster), edit) as Desired;
}

export function withPathsFrom(source: Desired, target: Desired, paths: Path[]): Desired {
  return copyPaths(desiredOf(source), desiredOf(target), paths) as Desired;
}

/** `live` with what `desired` has at the edit's paths. Every default, upgrade and addition stays in place. */
export function withEdit(live: Desired, desired: Desired, edit: Pick<UnsentEdit, 'paths' | 'before'>): Desired {
  const valuesAt = (path: Path): (Json | undefined)[] =>
    [edit.before, desired, live].map((each) => valueAt(desiredOf(each), path));
  const paths = edit.paths.flatMap((path) => {
    const [before, wanted, actual] = valuesAt(path);
    // Gardener resolves a short or missing version to its newest, so sending one that is already met would upgrade.
    const isUnpinned = wanted === undefined && sameJson(path, VERSION);
    if (isUnpinned || (isVersion(path) && standsFor(wanted, actual))) return [];
    // An empty object names no field, so writing it must not wipe the version, the power state or any default below it.
    const isEmpty = [before, wanted].every((value) => value === undefined || sameJson(value, {}));
    if (isEmpty && (before ?? wanted) && isObject(actual) && !sameJson(actual, {})) return [];
    // Someone else has added this pool already, so it keeps the fields that we do not name.
    const isShared = typeof path.at(-1) === 'object' && !before && wanted && actual;
    return isShared ? changedPaths({}, wanted, path) : [path];
  });
  const lists = paths.flatMap((path) => {
    const list = mergedList(path, valuesAt(path));
    return list?.length ? [path.reduceRight<unknown>((inner, key) => ({ [key as string]: inner }), list) as Edit] : [];
  });
  return lists.reduce(desiredAfter, withPathsFrom(desired, live, paths));
}

/** Like `withEdit`, and the defaults that depended on a changed field are taken out for Gardener to pick again. */
export function liveAfter(live: Desired, desired: Desired, edit: Pick<UnsentEdit, 'paths' | 'before'>): Desired {
  const next = withEdit(live, desired, edit);
  const after = withPathsFrom(desired, next, changedPaths(live, next).flatMap(dependentDefaults));
  const providers = valueAt(after, DNS_PROVIDERS);
  if (!providers || valueAt(live, VERSION) === valueAt(after, VERSION)) return after;
  return withValues(after, [
    [DNS_PROVIDERS, withoutFilledSecretNames(providers, valueAt(desired, DNS_PROVIDERS))],
  ]) as Desired;
}

/** The merge patch that writes `paths` of the cluster's unsent edit, or null if the Shoot has all of it. */
export function editOf(cluster: Cluster, shoot: Shoot, paths: Path[]): Edit | null {
  const live = liveOf(shoot);
  const before = cluster.work.edit?.before ?? cluster;
  // Gardener consumes an operation, so only our own mark shows that a write whose reply was lost has landed.
  const id = cluster.work.edit?.operationId;
  const hasLanded = id !== undefined && annotationOf(shoot, OPERATION_ID_ANNOTATION) === id;
  const unsent = hasLanded ? paths.filter((path) => !sameJson(path, OPERATION_PATH)) : paths;
  const mark = id === undefined ? {} : { annotations: { [OPERATION_ID_ANNOTATION]: id } };
  const patch = mergePatchBetween(live, desiredAfter(liveAfter(live, cluster, { before, paths: unsent }), mark));
  return Object.keys(patch).length > 0 ? patch : null;
}

/** What was asked for before a refused edit. For a write that may have landed meanwhile, the Shoot has the answer. */
export function rolledBack({ before, basis, maybeWritten }: UnsentEdit, shoot: Shoot): Desired {
  return { ...withPathsFrom(liveOf(shoot), before, maybeWritten), ...basis };
}
