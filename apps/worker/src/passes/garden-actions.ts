import { Garden, GardenError, type Guarded } from '@app/gardener';
import {
  type GardenRequest,
  type Cluster,
  isLetGo,
  isClosed,
  type Outcome,
  type Shoot,
  type ObservedShoot,
} from '@app/lifecycle';
import { Injectable } from '@nestjs/common';
import { Fleet } from '../garden/fleet.js';
import type { WatchedNamespace } from '../garden/watched-namespace.js';
import type { Lease } from '../runner/lease.js';
import { Inventory } from './inventory.js';

/** Carries out what `decide` asks for, and says how it went. It decides nothing and repeats nothing. */
@Injectable()
export class GardenActions {
  constructor(
    private readonly garden: Garden,
    private readonly fleet: Fleet,
    private readonly inventory: Inventory,
  ) {}

  async perform(cluster: Cluster, action: GardenRequest, before: ObservedShoot, lease: Lease): Promise<Outcome> {
    const namespace = this.fleet.namespace(cluster.namespace);
    if (!namespace)
      return notSent(`The namespace ${cluster.namespace} is not in this worker's SHOOTKEEPER_NAMESPACES.`);
    const unknownGarden = await namespace.ensureKnown().catch(rethrowUnlessFromGarden);
    if (unknownGarden) return notSent(unknownGarden.message);
    // A request may wait long for the rate limit, and this process may be frozen at any point.
    const strayed = (): string | undefined => (namespace.isKnown ? undefined : 'the server may be another garden now');
    const overtaken = (): string | undefined => (lease.secondsLeft === 0 ? "this pass's lease has run out" : undefined);
    const lane = cluster.deletion ? 'deletions' : 'others';
    try {
      if (action.verb === 'read') return await this.read(cluster, namespace, { lane, veto: strayed });
      if (action.verb === 'takeInventory') {
        await this.inventory.take(cluster, { lane, veto: strayed });
        return { kind: 'done', observed: before.kind === 'present' ? { ...before, fresh: false } : before };
      }
      const warnings: string[] = [];
      const onWarning = (text: string): void => void warnings.push(text);
      const shoot = await this.write(cluster, action, { lane, onWarning, veto: () => strayed() ?? overtaken() });
      if (shoot) namespace.watch.remember(shoot);
      const last = shoot && !isClosed(cluster) && isLetGo(shoot) && (await namespace.awaitEnd(shoot.metadata.uid));
      if (last) return { kind: 'done', observed: { kind: 'absent', last }, warnings };
      return {
        kind: 'done',
        observed: shoot ? { kind: 'present', shoot, fresh: true } : { kind: 'unknown' },
        warnings,
      };
    } catch (error) {
      return outcomeOf(rethrowUnlessFromGarden(error), action);
    }
  }

  private write(
    cluster: Cluster,
    action: Exclude<GardenRequest, { verb: 'read' | 'takeInventory' }>,
    guard: Guarded,
  ): Promise<Shoot | null> {
    switch (action.verb) {
      case 'create':
        return this.garden.createShoot(action.manifest, guard);
      case 'patch':
        return this.garden.patchShoot(cluster, action.patch, guard);
      case 'apply':
        return this.garden.applyShoot(cluster, action.manifest, { ...action, ...guard });
      case 'delete':
        return this.garden.deleteShoot(cluster, { ...action, ...guard });
    }
  }

  private async read(cluster: Cluster, namespace: WatchedNamespace, guard: Guarded): Promise<Outcome> {
    const shoot = await this.garden.getShoot(cluster, guard);
    // This answer would end a cluster, so make sure that it came from our garden.
    if (cluster.shoot && shoot?.metadata.uid !== cluster.shoot.metadata.uid) await namespace.verify();
    if (!shoot) return { kind: 'done', observed: { kind: 'absent' } };
    namespace.watch.remember(shoot);
    return { kind: 'done', observed: { kind: 'present', shoot, fresh: true } };
  }
}

function rethrowUnlessFromGarden(error: unknown): GardenError {
  if (error instanceof GardenError) return error;
  throw error;
}

function notSent(message: string): Outcome {
  return { kind: 'unavailable', message, mayHaveLanded: false };
}

function outcomeOf(error: GardenError, { verb }: GardenRequest): Outcome {
  const { kind, status, message, mayHaveLanded, retryAfterSeconds } = error;
  if (kind === 'conflict' || kind === 'already_exists' || kind === 'not_found') {
    return verb === 'read' || verb === 'takeInventory' ? notSent(message) : { kind: 'conflict', message };
  }
  return { kind, status, message, mayHaveLanded, retryAfterSeconds };
}
