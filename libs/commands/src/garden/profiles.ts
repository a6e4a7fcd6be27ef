import { ResourceName } from '@app/contract';
import { Garden } from '@app/gardener';
import { type Fault, type JsonObject, PROFILE_KINDS, profileFaults, profileRefOf, type Time } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { CachedLookup } from './cached-lookup.js';

/** Checks specs against cached CloudProfiles, so that a caller learns of a bad choice at once. */
@Injectable()
export class Profiles {
  private readonly profiles = new CachedLookup<JsonObject | null>();

  constructor(private readonly garden: Garden) {}

  /** Null if the spec names no profile that exists, and undefined if the garden cannot say. */
  async profileOf(
    namespace: string,
    spec: JsonObject,
    { doubted = false } = {},
  ): Promise<JsonObject | null | undefined> {
    const ref = profileRefOf(spec);
    // The caller's text goes into a URL and the cache, so only what can be a profile's is looked up.
    if (!ref || !PROFILE_KINDS.includes(ref.kind) || !ResourceName.safeParse(ref.name).success) return null;
    const ask = (signal: AbortSignal): Promise<JsonObject | null> =>
      this.garden.getCloudProfile(ref, namespace, { signal });
    const scope = ref.kind === 'CloudProfile' ? null : namespace;
    return this.profiles.get(JSON.stringify([scope, ref]), ask, { doubted });
  }

  /** With no profile to be had there are no faults, and the garden judges the spec later. */
  async faultsOf(namespace: string, spec: JsonObject, now: Time, before?: JsonObject): Promise<Fault[]> {
    const ref = profileRefOf(spec);
    if (!ref) return [];
    const path = spec.cloudProfile === undefined ? 'spec.cloudProfileName' : 'spec.cloudProfile.name';
    const unknown = [{ path, message: `names no ${ref.kind} in the garden` }];
    if (!PROFILE_KINDS.includes(ref.kind))
      return [{ path: 'spec.cloudProfile.kind', message: `must be one of ${PROFILE_KINDS.join(', ')}` }];
    const check = async (doubted: boolean): Promise<Fault[]> => {
      const profile = await this.profileOf(namespace, spec, { doubted });
      if (profile === null) return unknown;
      return profile ? profileFaults(spec, profile, now, before) : [];
    };
    // The caller may know of a version that was added a moment ago.
    return (await check(false)).length === 0 ? [] : check(true);
  }
}
