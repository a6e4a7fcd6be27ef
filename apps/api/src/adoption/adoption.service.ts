import {
  ClusterCommands,
  DomainError,
  Entitlements,
  Namespaces,
  References,
  refuseIfBoundOtherwise,
} from '@app/commands';
import { type Adoption, type AdoptionResult, DEFAULT_TENANT, DnsLabel, LIMITS, type Principal } from '@app/contract';
import { allShoots, Garden, patiently } from '@app/gardener';
import { type Cluster, heldNodes, type Shoot, type ShootRef } from '@app/lifecycle';
import { ClusterRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { ClusterViews } from '../clusters/cluster-views.js';
import { itemErrorOf } from '../http/index.js';
import { Batches, type BatchKey } from '../idempotency/batches.js';

/** For more names than this, one list costs the garden less than a request for each. */
const MAX_SINGLE_READS = 20;

/** Stands for a Shoot that the request had no room left for. */
const NO_ROOM = Symbol('no room');

type Found = Map<string, Shoot | typeof NO_ROOM>;
type Wanted = Adoption['shoots'][number] & ShootRef;
type Item = AdoptionResult['items'][number];

const keyOf = ({ namespace, name }: ShootRef): string => `${namespace}/${name}`;

/** Reads the Shoots that a request names, and adopts them one by one. */
@Injectable()
export class AdoptionService {
  constructor(
    private readonly views: ClusterViews,
    private readonly batches: Batches,
    private readonly garden: Garden,
    private readonly namespaces: Namespaces,
    private readonly commands: ClusterCommands,
    private readonly references: References,
    private readonly entitlements: Entitlements,
    private readonly clusters: ClusterRepository,
  ) {}

  /** A Shoot that cannot be adopted is reported, and the rest are taken. A repeat gives the same clusters. */
  async adopt(caller: Principal, request: Adoption, key: BatchKey): Promise<AdoptionResult> {
    const owner = await this.entitlements.require(request.tenant ?? DEFAULT_TENANT);
    const home = owner.namespaces?.[0] ?? this.namespaces.resolve(undefined);
    const named = request.shoots.map(({ namespace = home, ...rest }) => ({ namespace, ...rest }));
    const shoots = await this.read(named);
    const previewed: Cluster[] = [];
    const alongside = { clusters: 0, nodes: 0 };
    const { tenant, plan, policy, deletionProtection, dryRun } = request;
    const take = async (wanted: Wanted): Promise<Item> => {
      const { namespace, name, externalId } = wanted;
      try {
        const shoot = this.pick(shoots, wanted);
        const one = { namespace, name, externalId, tenant, plan, policy, deletionProtection };
        const adopted = await this.commands.adopt(caller, shoot, one, { dryRun, alongside });
        const cluster = dryRun ? preview(adopted, previewed) : adopted;
        refuseIfBoundOtherwise(cluster, one);
        if (dryRun && cluster === adopted && !(await this.clusters.find(cluster.id))) {
          alongside.clusters += 1;
          alongside.nodes += heldNodes(cluster);
        }
        return { name, cluster: await this.views.one(caller, cluster) };
      } catch (error) {
        return { name, error: itemErrorOf(error) };
      }
    };
    const takeEach = async (part: Wanted[]): Promise<Item[]> => {
      // A plan or a policy that does not exist refuses the whole request, not each Shoot.
      if (plan !== undefined) await this.references.plan(plan);
      if (policy !== undefined) await this.references.policy(policy);
      return Array.fromAsync(part, take);
    };
    return { items: await this.batches.inParts(key, named, keyOf, takeEach) };
  }

  private async read(wanted: Wanted[]): Promise<Found> {
    const shoots: Found = new Map();
    let room: number = LIMITS.adoptionBytes;
    for (const namespace of this.namespaces.all) {
      const names = new Set(wanted.filter((each) => each.namespace === namespace).map(({ name }) => name));
      if (names.size === 0) continue;
      const readOne = (name: string): Promise<Shoot | null> =>
        patiently(() => this.garden.getShoot({ namespace, name }));
      const found =
        names.size > MAX_SINGLE_READS
          ? allShoots(this.garden, namespace)
          : await Promise.all([...names].filter(isShootName).map(readOne));
      for await (const shoot of found) {
        if (!shoot || !names.delete(shoot.metadata.name)) continue;
        shoots.set(keyOf(shoot.metadata), room > 0 ? shoot : NO_ROOM);
        if (room > 0) room -= JSON.stringify(shoot).length;
        if (names.size === 0) break;
      }
      await this.namespaces.ensureKnown(namespace);
    }
    return shoots;
  }

  private pick(shoots: Found, { name, namespace, uid }: Wanted): Shoot {
    const key = keyOf({ namespace: this.namespaces.resolve(namespace), name });
    const shoot = shoots.get(key);
    if (!shoot) throw DomainError.notFound(`There is no Shoot ${key}. GET /v1/admin/unmanaged lists those to adopt.`);
    if (shoot === NO_ROOM) {
      const limit = `${LIMITS.adoptionBytes / 2 ** 20} MiB`;
      throw DomainError.conflict(
        'batch_too_large',
        `One request adopts ${limit} of Shoots at most. Send ${key} in another.`,
      );
    }
    if (uid === undefined || uid === shoot.metadata.uid) return shoot;
    const message = `The Shoot ${key} now has the uid ${shoot.metadata.uid}, so it is another cluster.`;
    throw DomainError.conflict('uid_mismatch', message);
  }
}

/** `previewed` stands in for what the real run would have stored by now. */
function preview(cluster: Cluster, previewed: Cluster[]): Cluster {
  const repeated = previewed.find(({ shoot }) => shoot?.metadata.uid === cluster.shoot?.metadata.uid);
  if (repeated) return repeated;
  const twin = previewed.find(
    ({ tenant, externalId }) => externalId !== null && externalId === cluster.externalId && tenant === cluster.tenant,
  );
  if (twin) throw DomainError.conflict('external_id_taken', `${twin.name}, also in this request, has this externalId.`);
  previewed.push(cluster);
  return cluster;
}

/** Anything else cannot exist, and must not end up in a URL. */
function isShootName(name: string): boolean {
  return DnsLabel.safeParse(name).success;
}
