import { type Cluster, type Desired, desiredOf, type Difference } from '../model/cluster.js';
import { isObject, type Json, type JsonObject, sameJson } from '../model/json.js';
import type { Shoot } from '../model/shoot.js';
import { childOf, formatPath, isNamedList, type Path, segmentsOf, startsWith } from './paths.js';
import { isRetiredByUpgrade } from './retired.js';
import { isAtLeast, isImageVersion, isKubernetesVersion } from './versions.js';

/** Fields that Gardener changes in the ordinary course of things: schedules, migration, maintenance. */
const GARDENERS_OWN = [
  'spec.hibernation.enabled',
  'spec.seedName',
  'spec.secretBindingName',
  'spec.cloudProfileName',
  'annotations.gardener.cloud/operation',
  'annotations.maintenance.gardener.cloud/operation',
];
const WORKER_POOLS = 'spec.provider.workers';

export function liveOf(shoot: Shoot): Desired {
  return { spec: shoot.spec, labels: shoot.metadata.labels ?? {}, annotations: shoot.metadata.annotations ?? {} };
}

function differences(wanted: Json | undefined, actual: Json | undefined, path: Path): Difference[] {
  if (sameJson(wanted, actual) || GARDENERS_OWN.includes(formatPath(path))) return [];
  const isMissingItem = actual === undefined && typeof path.at(-1) === 'object';
  if (!isMissingItem && (isObject(wanted) || (isNamedList(wanted) && wanted.length > 0))) {
    // What the Shoot has beyond our fields is Gardener's defaults, but Gardener never adds a worker pool.
    const extra = formatPath(path) === WORKER_POOLS ? segmentsOf(actual).filter((s) => !childOf(wanted, s)) : [];
    return [...segmentsOf(wanted), ...extra].flatMap((step) =>
      differences(childOf(wanted, step), childOf(actual, step), [...path, step]),
    );
  }
  const wasUpgraded = (isKubernetesVersion(path) || isImageVersion(path)) && isAtLeast(actual, wanted);
  if (wasUpgraded) return [];
  return [{ path, ...(wanted !== undefined && { wanted }), ...(actual !== undefined && { actual }) }];
}

/** The fields that we own in which the Shoot differs from what was asked for. */
export function differencesFrom(desired: Desired, shoot: Shoot): Difference[] {
  return differences(desiredOf(desired), liveOf(shoot), []);
}

/** Gardener drops unknown fields and rewrites others (`1h` as `1h0m0s`). What it made of our own write is no drift. */
export function acceptAsStored(cluster: Cluster, shoot: Shoot, written: Path[]): Difference[] {
  const isWritten = ({ path }: Difference): boolean => written.some((prefix) => startsWith(path, prefix));
  const kept = cluster.work.asStored.filter((difference) => !isWritten(difference));
  return [...kept, ...differencesFrom(cluster, shoot).filter(isWritten)];
}

export function driftOf(cluster: Cluster, shoot: Shoot): Difference[] {
  const { asStored } = cluster.work;
  return differencesFrom(cluster, shoot).filter(
    (found) =>
      !asStored.some((known) => sameJson(known, found)) && !isRetiredByUpgrade(found, cluster.spec, shoot.spec),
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
