import { type ClusterPatch, PatchedCluster, validate } from '@app/contract';
import { Garden } from '@app/gardener';
import {
  type Cluster,
  desiredAfter,
  editIn,
  type Fault,
  factsOf,
  type JsonObject,
  mergePatch,
  requestUpdate,
  requiredFaults,
  sameJson,
  type Time,
  toTime,
  type Update,
  updateFaults,
} from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { refuseAny } from '../model/domain-error.js';
import { unlessGardenFails } from '../garden/cached-lookup.js';
import { Profiles } from '../garden/profiles.js';
import type { Command } from '../model/command.js';
import { Executor, type Rule } from './executor.js';
import { futureExpiry } from '../model/refusals.js';

@Injectable()
export class Updater {
  constructor(
    private readonly executor: Executor,
    private readonly profiles: Profiles,
    private readonly garden: Garden,
  ) {}

  async update(command: Command<'update'>, id: string): Promise<Cluster> {
    const { caller, request: patch } = command;
    // The garden is asked first, so that a slow answer gives no pass the time to get in between.
    const seen = await this.executor.read(command, id);
    const faults = patch.spec ? await this.gardenFaults(seen.cluster, patch.spec, seen.moment.now) : [];
    const rule: Rule = ({ cluster, moment }) => {
      const update = updateOf(cluster, patch, moment.now);
      checkSize(cluster, update);
      return requestUpdate(cluster, update, caller.name, moment);
    };
    return this.executor.change(command, id, rule, () => refuseAny(faults));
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
  const result = validate(PatchedCluster, Object.fromEntries(patched));
  if (!result.valid) refuseAny(result.errors);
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
