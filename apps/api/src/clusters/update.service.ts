import { type ClusterPatch, PatchedCluster, type Principal } from '@app/contract';
import { Garden } from '@app/gardener';
import {
  type Cluster,
  desiredAfter,
  editIn,
  type Fault,
  factsOf,
  type JsonObject,
  mergePatch,
  overrideFaults,
  requestUpdate,
  requiredFaults,
  sameJson,
  type Time,
  toTime,
  type Update,
  updateFaults,
} from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { unlessGardenFails } from '../garden/cached-lookup.js';
import { Profiles } from '../garden/profiles.js';
import { parseOrRefuse } from '../http/index.js';
import { ClusterAccess } from './cluster-access.js';
import { References } from './references.js';
import { checkFreshness, checkGardenerKeys, futureExpiry, refuseAny, requireAdmin } from './request-checks.js';

@Injectable()
export class UpdateService {
  constructor(
    private readonly access: ClusterAccess,
    private readonly references: References,
    private readonly profiles: Profiles,
    private readonly garden: Garden,
  ) {}

  async update(caller: Principal, id: string, patch: ClusterPatch, ifMatch?: string): Promise<Cluster> {
    // The garden is asked first, so that a slow answer gives no pass the time to get in between.
    const seen = await this.access.situationOf(caller, id);
    const gardenFaults = patch.spec ? await this.gardenFaults(seen.cluster, patch.spec, seen.moment.now) : [];

    return this.access.change(caller, id, async ({ cluster, moment }) => {
      checkFreshness(cluster, ifMatch);
      const update = updateOf(cluster, patch, moment.now);
      checkSize(cluster, update);
      const change = requestUpdate(cluster, update, caller.name, moment);
      checkGardenerKeys(caller, changedEntries(cluster, update));
      if (update.policy !== undefined && update.policy !== cluster.policy) {
        requireAdmin(caller, 'give a cluster another policy');
        await this.references.policy(update.policy);
      }
      if (update.spec) await this.checkSpec(caller, cluster, desiredAfter(cluster, editIn(update)).spec);
      refuseAny(gardenFaults);
      return change;
    });
  }

  private async checkSpec(caller: Principal, { plan, spec }: Cluster, after: JsonObject): Promise<void> {
    if (plan === null) return requireAdmin(caller, 'change the spec of a cluster that has no plan');
    refuseAny(overrideFaults(await this.references.plan(plan), spec, after));
  }

  private async gardenFaults(cluster: Cluster, patch: JsonObject, now: Time): Promise<Fault[]> {
    const { spec, shoot, namespace } = cluster;
    const after = mergePatch(spec, patch);
    if (sameJson(spec, after)) return [];
    const offered = await this.profiles.faultsOf(namespace, after, now, shoot ? spec : undefined);
    const allowed = shoot ? updateFaults(await this.liveSpecOf(cluster), spec, after) : [];
    const isNew = ({ path }: Fault): boolean => !allowed.some((fault) => fault.path === path);
    return [...allowed, ...[...requiredFaults(after), ...offered].filter(isNew)];
  }

  /** While the garden is down, what was asked for stands in, with the version that was last seen. */
  private async liveSpecOf(cluster: Cluster): Promise<JsonObject> {
    const live = await unlessGardenFails((signal) => this.garden.getShoot(cluster, { signal }));
    if (live && live.metadata.uid === cluster.shoot?.metadata.uid) return live.spec;
    return mergePatch(cluster.spec, { kubernetes: { version: factsOf(cluster.shoot ?? cluster).kubernetesVersion } });
  }
}

/** Many small patches must not build what one request may not. */
function checkSize(cluster: Cluster, update: Update): void {
  const edit = editIn(update);
  const patched = Object.entries(desiredAfter(cluster, edit)).filter(([part]) => part in edit);
  parseOrRefuse(PatchedCluster, Object.fromEntries(patched));
}

function updateOf(cluster: Cluster, { labels, annotations, expiresAt, ...rest }: ClusterPatch, now: Time): Update {
  const removalOf = (entries: object): Record<string, null> =>
    Object.fromEntries(Object.keys(entries).map((key) => [key, null]));
  const isRestated = typeof expiresAt === 'string' && toTime(expiresAt) === cluster.expiresAt;
  return {
    ...rest,
    labels: labels === null ? removalOf(cluster.labels) : labels,
    annotations: annotations === null ? removalOf(cluster.annotations) : annotations,
    expiresAt: isRestated ? undefined : expiresAt && futureExpiry(expiresAt, now),
  };
}

/** A tenant may send back a key that an admin set, as long as it leaves it as it is. */
function changedEntries(cluster: Cluster, update: Update): Update {
  const changed = (field: 'labels' | 'annotations'): Update['labels'] =>
    Object.fromEntries(Object.entries(update[field] ?? {}).filter(([key, value]) => value !== cluster[field][key]));
  return { labels: changed('labels'), annotations: changed('annotations') };
}
