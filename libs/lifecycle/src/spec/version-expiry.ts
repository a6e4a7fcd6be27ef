import { fieldOf, type JsonObject, objectsIn } from '../model/json.js';
import { poolsOf, textOf } from '../model/running-facts.js';
import type { Shoot } from '../model/shoot.js';
import { type Time, toTime } from '../model/time.js';
import { type ProfileRef, profileRefOf } from './profile.js';

/** The Kubernetes versions of a Shoot's control plane and pools, with the profile that says when they expire. */
export interface RunningVersions {
  profile: ProfileRef;
  versions: string[];
}

export function runningVersionsOf({ spec }: Pick<Shoot, 'spec'>): RunningVersions | null {
  const profile = profileRefOf(spec);
  const all = [textOf(fieldOf(spec.kubernetes, 'version')), ...poolsOf({ spec }).map((pool) => pool.kubernetesVersion)];
  const versions = [...new Set(all)].filter((version) => version !== null).sort();
  return profile && { profile, versions };
}

/** When the first of these versions expires. Gardener forces an upgrade in the next maintenance window after that. */
export function versionExpiryOf(versions: string[], profile: JsonObject): Time | null {
  const times = objectsIn(fieldOf(profile.kubernetes, 'versions'))
    .filter(({ version }) => typeof version === 'string' && versions.includes(version))
    .map(({ lifecycle, expirationDate }) => {
      const stage = objectsIn(lifecycle).find(({ classification }) => classification === 'expired');
      return textOf(stage?.startTime ?? expirationDate) ?? '';
    });
  return (
    times
      .filter((time) => !Number.isNaN(Date.parse(time)))
      .map(toTime)
      .sort()[0] ?? null
  );
}
