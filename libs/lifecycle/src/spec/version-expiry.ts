import { fieldOf, type Json, type JsonObject, objectsIn } from '../model/json.js';
import { poolsOf, textOf, timeOf } from '../model/running-facts.js';
import type { Shoot } from '../model/shoot.js';
import type { Time } from '../model/time.js';
import { expiryOf, type ProfileRef, profileRefOf, versionsIn } from './profile.js';

/** The Kubernetes versions and machine images that a Shoot runs, with the profile that says when they expire. */
export interface RunningVersions {
  profile: ProfileRef;
  versions: string[];
  /** Each is a name and a version, with a space between them. */
  images: string[];
}

const sortedSet = (items: (string | null)[]): string[] => [...new Set(items)].filter((item) => item !== null).sort();

export function runningVersionsOf({ spec }: Pick<Shoot, 'spec'>): RunningVersions | null {
  const profile = profileRefOf(spec);
  const pools = poolsOf({ spec });
  const versions = [textOf(fieldOf(spec.kubernetes, 'version')), ...pools.map((pool) => pool.kubernetesVersion)];
  const images = pools.map(({ image }) => image && `${image.name} ${image.version}`);
  return profile && { profile, versions: sortedSet(versions), images: sortedSet(images) };
}

/** When the first of these versions expires. Gardener forces an upgrade in the next maintenance window after that. */
export function versionExpiryOf({ versions, images }: RunningVersions, profile: JsonObject): Time | null {
  const among = (offered: Json | undefined, running: string[], prefix = ''): JsonObject[] =>
    versionsIn(offered).filter(({ version }) => running.includes(prefix + textOf(version)));
  const listed = [
    ...among(profile.kubernetes, versions),
    ...objectsIn(profile.machineImages).flatMap((image) => among(image, images, `${textOf(image.name)} `)),
  ];
  return sortedSet(listed.map(expiryOf).map(timeOf))[0] ?? null;
}
