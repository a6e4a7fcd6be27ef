import { type Cluster, type Desired, desiredOf } from '../model/cluster.js';
import { isObject, type Json, sameJson } from '../model/json.js';
import { isOlderVersion, type Shoot } from '../model/shoot.js';
import { dependentDefaults, wasAskedFor } from './defaults.js';
import { liveOf, outsideChanges } from './drift.js';
import { desiredAfter, type Edit, liveAfter, OPERATION_PATH, withEdit, withPathsFrom } from './edit.js';
import { isRequestToGardener } from './gardener-keys.js';
import { isClosedList } from './lists.js';
import { anyAbove, anyAround, changedPaths, distinct, type Path, valueAt, withValues } from './paths.js';
import { isVersion } from './versions.js';

/** What a PATCH comes to, once it is held against the Shoot. */
export interface JudgedEdit {
  /** What the cluster asks for afterwards. */
  desired: Desired;
  /** The Shoot as it is now. */
  live: Desired;
  /** The Shoot as it will be after earlier edits that are still unsent. */
  expected: Desired;
  /** The fields that the PATCH names, but leaves as they were asked for. */
  restated: Path[];
  /** The changed fields that the Shoot has already. */
  accepted: Path[];
  /** The fields to send. */
  paths: Path[];
  /** Where the Shoot changes by that. It can be more than was named: a pool that someone removed comes back whole. */
  written: Path[];
}

/**
 * `shoot` is what the garden has just given. Without it, or if a pass has seen a later one, the record stands in.
 * `named` are the fields that the caller asked for.
 */
export function judgeEdit(cluster: Cluster, edit: Edit, shoot?: Shoot, named = namedPaths(edit)): JudgedEdit {
  const removals = inheritedDefaults(cluster, edit, named).map((path): [Path, undefined] => [path, undefined]);
  const before = withValues(desiredOf(cluster), removals) as Desired;
  const desired = withValues(desiredAfter(before, edit), removals) as Desired;
  const isCurrent = shoot !== undefined && isCurrentShoot(cluster, shoot);
  const live = isCurrent ? liveOf(shoot) : lastSeen(cluster);
  const expected = cluster.work.edit ? liveAfter(live, cluster, cluster.work.edit) : live;

  const changed = changedPaths(before, desired);
  // A list that changes restates nothing, so resizing one pool does not undo what someone did to another.
  const restated = named.filter((path) => sameJson(valueAt(before, path), valueAt(desired, path)));
  const drifted = (isCurrent ? outsideChanges(cluster, shoot) : cluster.work.drift).map(({ path }) => path);
  const requests = named.filter(isRequestToGardener);
  const removed = restated.filter((path) => valueAt(desired, path) === undefined && isRemovable(path));
  const asked = distinct([...changed, ...drifted.filter(anyAbove(restated)), ...requests, ...removed]);

  const written = changedPaths(expected, withEdit(expected, desired, { before, paths: asked }));
  // An operation runs again even if its annotation is still on the Shoot, and a removal may not be on record.
  const always = requests.filter((path) => sameJson(path, OPERATION_PATH) || !isCurrent);
  const isWritten = anyAround([...written, ...always]);
  return {
    ...{ desired, live, expected, restated, written: distinct([...written, ...always]) },
    accepted: changed.filter((path) => !isWritten(path)),
    paths: asked.filter(isWritten),
  };
}

/** What a `null` removes even if someone else has set it. Any other field may be a default that the Shoot depends on. */
function isRemovable(path: Path): boolean {
  return path[0] === 'spec' ? isClosedList(path) : path.length === 2;
}

function isCurrentShoot({ shoot: recorded, deletion, work }: Cluster, { metadata }: Shoot): boolean {
  // Retention changes a Shoot's hibernation, and those changes are ours until they have been undone.
  if (recorded?.metadata.uid !== metadata.uid || deletion || work.undo) return false;
  return !isOlderVersion(metadata.resourceVersion, recorded.metadata.resourceVersion);
}

/** What was asked for and sent, with the drift and the versions that the last pass saw. */
function lastSeen(cluster: Cluster): Desired {
  const { shoot, work } = cluster;
  if (!shoot) return desiredOf(cluster);
  const sent = work.edit ? withPathsFrom(work.edit.before, cluster, work.edit.paths) : desiredOf(cluster);
  const drifted = withValues(
    sent,
    work.drift.map(({ path, actual }) => [path, actual]),
  ) as Desired;
  const seen = liveOf(shoot);
  const versions = changedPaths(drifted, seen).filter(
    (path) => isVersion(path) && valueAt(seen, path) && (path.length === 3 || valueAt(drifted, path)),
  );
  return withPathsFrom(seen, drifted, versions);
}

/** An adopted spec holds defaults too. Those that depend on a field that the PATCH changes are no longer wanted. */
function inheritedDefaults(cluster: Cluster, edit: Edit, named: Path[]): Path[] {
  if (cluster.origin !== 'adopted') return [];
  const [isAsked, isNamed] = [wasAskedFor(cluster), anyAround(named)];
  const dependents = changedPaths(desiredOf(cluster), desiredAfter(cluster, edit)).flatMap(dependentDefaults);
  return dependents.filter((path) => !isAsked(path) && !isNamed(path));
}

export function namedPaths(patch: Json, path: Path = []): Path[] {
  return isObject(patch) ? Object.entries(patch).flatMap(([key, value]) => namedPaths(value, [...path, key])) : [path];
}
