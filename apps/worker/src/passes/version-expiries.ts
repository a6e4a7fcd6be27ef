import { Profiles } from '@app/commands';
import {
  type Cluster,
  type ObservedShoot,
  type RunningVersions,
  runningVersionsOf,
  sameJson,
  type Time,
  versionExpiryOf,
} from '@app/lifecycle';
import { VersionExpiryRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import { Chore } from '../runner/chore.js';

/** Keeps `versionExpiresAt` true. It changes with a Shoot's versions, and also when only its cloud profile changes. */
@Injectable()
export class VersionExpiries extends Chore {
  readonly name = 'Reading version expiries';
  readonly everySeconds = 30;

  constructor(
    private readonly profiles: Profiles,
    private readonly fleet: Fleet,
    private readonly expiries: VersionExpiryRepository,
  ) {
    super();
  }

  /** The cluster with the expiry of the versions that its Shoot runs. A deletion never waits for a profile. */
  async withExpiry(cluster: Cluster, observed: ObservedShoot): Promise<Cluster> {
    const running = observed.kind === 'present' && runningVersionsOf(observed.shoot);
    if (!running || cluster.deletion || cluster.closedAt) return cluster;
    const isKnown = cluster.versionExpiresAt && cluster.shoot && sameJson(running, runningVersionsOf(cluster.shoot));
    if (isKnown) return cluster;
    return { ...cluster, versionExpiresAt: (await this.expiryOf(cluster.namespace, running)) ?? null };
  }

  async step(): Promise<boolean> {
    for (const group of await this.expiries.groups()) {
      if (!this.fleet.namespace(group.namespace)) continue;
      const running = JSON.parse(group.runningVersions) as RunningVersions;
      const stored = group.versionExpiresAt?.toISOString() ?? null;
      if ((await this.expiryOf(group.namespace, running)) === stored) continue;
      // Another worker may have stored it from a later profile than the one cached here.
      const expiresAt = await this.expiryOf(group.namespace, running, { doubted: true });
      if (expiresAt !== undefined && expiresAt !== stored) await this.expiries.move(group, expiresAt);
    }
    return false;
  }

  /** Undefined if the garden cannot say. */
  private async expiryOf(
    namespace: string,
    running: RunningVersions,
    options?: { doubted: boolean },
  ): Promise<Time | null | undefined> {
    const found = await this.profiles.profileOf(namespace, { cloudProfile: { ...running.profile } }, options);
    return found && versionExpiryOf(running, found);
  }
}
