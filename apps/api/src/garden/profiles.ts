import { Garden } from '@app/gardener';
import { type Fault, type JsonObject, profileFaults, profileRefOf, type Time } from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { CachedLookup } from './cached-lookup.js';

/** Checks specs against cached CloudProfiles, so that a caller learns of a bad choice at once. */
@Injectable()
export class Profiles {
  private readonly profiles = new CachedLookup<JsonObject | null>();

  constructor(private readonly garden: Garden) {}

  /** With no profile to be had there are no faults, and the garden judges the spec later. */
  async faultsOf(namespace: string, spec: JsonObject, now: Time, before?: JsonObject): Promise<Fault[]> {
    const ref = profileRefOf(spec);
    if (!ref) return [];
    const check = async (doubted: boolean): Promise<Fault[]> => {
      const ask = (signal: AbortSignal): Promise<JsonObject | null> =>
        this.garden.getCloudProfile(ref, namespace, { signal });
      const profile = await this.profiles.get(JSON.stringify([namespace, ref]), ask, { doubted });
      if (profile === null) return [{ path: 'spec.cloudProfile.name', message: `names no ${ref.kind} in the garden` }];
      return profile ? profileFaults(spec, profile, now, before) : [];
    };
    // The caller may know of a version that was added a moment ago.
    return (await check(false)).length === 0 ? [] : check(true);
  }
}
