import { type Cluster, type Desired, desiredOf, type Difference } from '../model/cluster.js';
import { isObject, type Json, type JsonObject, sameJson } from '../model/json.js';
import type { Shoot } from '../model/shoot.js';
import { wasAskedFor } from './defaults.js';
import { isGardenersOwn } from './gardener-keys.js';
import { extendsValue, isClosedList } from './lists.js';
import { anyAbove, anyAround, childOf, distinct, formatPath, isNamedList, type Path, segmentsOf } from './paths.js';
import { isDroppedByGardener, isRetiredByUpgrade } from './retired.js';
import { isAtLeast, isVersion } from './versions.js';

/** Fields that change in the ordinary course of things: schedules, migration, maintenance, and kubectl's own record. */
const UNWATCHED = [
  'spec.hibernation.enabled',
  'spec.seedName',
  'spec.secretBindingName',
  'spec.cloudProfileName',
  'annotations.kubectl.kubernetes.io/last-applied-configuration',
];

export function liveOf(shoot: Shoot): Desired {
  return { spec: shoot.spec, labels: shoot.metadata.labels ?? {}, annotations: shoot.metadata.annotations ?? {} };
}

function differences(wanted: Json | undefined, actual: Json | undefined, path: Path): Difference[] {
  if (sameJson(wanted, actual) || UNWATCHED.includes(formatPath(path)) || isGardenersOwn(path)) return [];
  // Templates write these for a field that they leave to Gardener.
  if (wanted === null || (wanted === '' && isVersion(path))) return [];
  const isMissingItem = actual === undefined && typeof path.at(-1) === 'object';
  if (!isMissingItem && (isObject(wanted) || (isNamedList(wanted) && wanted.length > 0))) {
    // What the Shoot has beyond our fields is Gardener's defaults, but Gardener never adds a worker pool.
    const extra = isClosedList(path) ? segmentsOf(actual).filter((s) => !childOf(wanted, s)) : [];
    return [...segmentsOf(wanted), ...extra].flatMap((step) =>
      differences(childOf(wanted, step), childOf(actual, step), [...path, step]),
    );
  }
  if (isVersion(path) && isAtLeast(actual, wanted)) return [];
  if (Array.isArray(wanted) && extendsValue(actual, wanted, path)) return [];
  return [{ path, ...(wanted !== undefined && { wanted }), ...(actual !== undefined && { actual }) }];
}

/** The fields that we own in which the Shoot differs from what was asked for. */
export function differencesFrom(desired: Desired, shoot: Shoot): Difference[] {
  return differences(desiredOf(desired), liveOf(shoot), []);
}

/** Gardener drops unknown fields and rewrites others (`1h` as `1h0m0s`). What it made of our own write is no drift. */
export function acceptAsStored(cluster: Cluster, shoot: Shoot, written: Path[]): Difference[] {
  const isBelow = anyAbove(written);
  const isWritten = ({ path }: Difference): boolean => isBelow(path);
  const kept = cluster.work.asStored.filter((difference) => !isWritten(difference));
  // What an upgrade has retired stays excused once the edit asks for the new version too.
  const { spec } = cluster.work.edit?.before ?? cluster;
  const isAccepted = (found: Difference): boolean => isWritten(found) || isRetiredByUpgrade(found, spec, shoot.spec);
  return distinct([...kept, ...differencesFrom(cluster, shoot).filter(isAccepted)], ({ path }) => path);
}

/** The drift that a write of `paths` starts from. At those paths the Shoot is meant to differ, so the record stands. */
export function driftBeforeWrite(cluster: Cluster, shoot: Shoot, paths: Path[]): Difference[] {
  const isWritten = anyAround(paths);
  return [
    ...cluster.work.drift.filter(({ path }) => isWritten(path)),
    ...driftOf(cluster, shoot).filter(({ path }) => !isWritten(path)),
  ];
}

/** The fields that a webhook has changed along with our write. The write was bound to a version, so nobody else did. */
export function sideEffectsIn(reply: Shoot, cluster: Cluster): Path[] {
  const hadDrifted = anyAround(cluster.work.drift.map(({ path }) => path));
  return driftOf(cluster, reply).flatMap(({ path }) => (hadDrifted(path) ? [] : [path]));
}

/** Scheduling and extensions go on adding to a value that Gardener had stored in another form. */
function isStillAsStored(known: Difference, { path, wanted, actual }: Difference): boolean {
  if (!sameJson([known.path, known.wanted], [path, wanted])) return false;
  return known.actual === undefined ? actual === undefined : extendsValue(actual, known.actual, path);
}

/** The differences that neither our own write nor Gardener's maintenance explains. */
export function outsideChanges(cluster: Cluster, shoot: Shoot): Difference[] {
  const { asStored } = cluster.work;
  return differencesFrom(cluster, shoot).filter(
    (found) =>
      !asStored.some((known) => isStillAsStored(known, found)) && !isRetiredByUpgrade(found, cluster.spec, shoot.spec),
  );
}

export function driftOf(cluster: Cluster, shoot: Shoot): Difference[] {
  const isWatched = wasAskedFor(cluster);
  return outsideChanges(cluster, shoot).filter(
    (found) => isWatched(found.path) && !isDroppedByGardener(found, cluster.spec),
  );
}

export function driftEvidence(drift: Difference[]): JsonObject[] {
  return drift.map(({ path, wanted = null, actual = null }) => ({ path: formatPath(path), wanted, actual }));
}

const SHOWN = 5;

export function describeDrift(drift: Difference[]): string {
  const show = (value: Json | undefined): string =>
    value === undefined ? 'absent' : JSON.stringify(value).slice(0, 120);
  const shown = drift
    .slice(0, SHOWN)
    .map(({ path, wanted, actual }) => `${formatPath(path)} is ${show(actual)}, not ${show(wanted)}`);
  return shown.join('; ') + (drift.length > SHOWN ? `; and ${drift.length - SHOWN} more` : '');
}
