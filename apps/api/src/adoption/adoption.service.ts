import { type Adoption, type AdoptionResult, DEFAULT_TENANT, DnsLabel, isId, type Principal } from '@app/contract';
import { allShoots, Garden, patiently } from '@app/gardener';
import {
  adopt,
  belongsToAnotherInstallation,
  type Change,
  type Cluster,
  isClosed,
  labelledClusterId,
  type Shoot,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY, InstallationRepository } from '@app/store';
import { Injectable } from '@nestjs/common';
import { ClusterAccess } from '../clusters/cluster-access.js';
import { References } from '../clusters/references.js';
import { externalIdTaken } from '../clusters/request-checks.js';
import { clusterView } from '../clusters/views.js';
import { Namespaces } from '../garden/namespaces.js';
import { itemErrorOf, Problem } from '../http/index.js';
import { Batches, type BatchKey } from '../idempotency/batches.js';

/** For more names than this, one list costs the garden less than a request for each. */
const MAX_SINGLE_READS = 20;
const BOUND = ['tenant', 'plan', 'externalId'] as const;

type Wanted = Adoption['shoots'][number];
type Item = AdoptionResult['items'][number];

@Injectable()
export class AdoptionService {
  constructor(
    private readonly batches: Batches,
    private readonly garden: Garden,
    private readonly namespaces: Namespaces,
    private readonly clusters: ClusterRepository,
    private readonly installation: InstallationRepository,
    private readonly access: ClusterAccess,
    private readonly references: References,
  ) {}

  /** A Shoot that cannot be adopted is reported, and the rest are taken. A repeat gives the same clusters. */
  async adopt(caller: Principal, request: Adoption, key: BatchKey): Promise<AdoptionResult> {
    const shoots = await this.read(request.shoots);
    const previewed: Cluster[] = [];
    const takeEach = async (part: Wanted[]): Promise<Item[]> => {
      const { tenant = DEFAULT_TENANT, deletionProtection = false } = request;
      const plan = request.plan === undefined ? null : await this.references.plan(request.plan);
      const policy = await this.references.policy(request.policy ?? plan?.policy ?? DEFAULT_POLICY);
      const moment = await this.clusters.moment();
      return Array.fromAsync(part, async (wanted): Promise<Item> => {
        const { name, externalId = null } = wanted;
        try {
          const shoot = this.pick(shoots, wanted);
          const settings = { tenant, plan: plan?.name ?? null, policy: policy.name, externalId, deletionProtection };
          const change = adopt(shoot, settings, policy, caller.name, moment);
          const cluster =
            (await this.ownerOf(shoot)) ??
            (request.dryRun ? await this.preview(change.cluster, previewed) : await this.store(change, shoot));
          refuseIfBoundOtherwise(cluster, { ...request, externalId: wanted.externalId });
          return { name, cluster: clusterView(cluster) };
        } catch (error) {
          return { name, error: itemErrorOf(error) };
        }
      });
    };
    return { items: await this.batches.inParts(key, request.shoots, (wanted) => this.keyOf(wanted), takeEach) };
  }

  private keyOf({ namespace = this.namespaces.all[0], name }: Wanted): string {
    return `${namespace}/${name}`;
  }

  private async read(wanted: Wanted[]): Promise<Map<string, Shoot>> {
    const shoots = new Map<string, Shoot>();
    for (const namespace of this.namespaces.all) {
      const here = wanted.filter((each) => (each.namespace ?? this.namespaces.all[0]) === namespace);
      const names = new Set(here.map(({ name }) => name));
      if (names.size === 0) continue;
      const readOne = (name: string): Promise<Shoot | null> =>
        patiently(() => this.garden.getShoot({ namespace, name }));
      const found =
        names.size > MAX_SINGLE_READS
          ? allShoots(this.garden, namespace)
          : await Promise.all([...names].filter(isShootName).map(readOne));
      for await (const shoot of found) {
        if (shoot && names.delete(shoot.metadata.name)) shoots.set(`${namespace}/${shoot.metadata.name}`, shoot);
        if (names.size === 0) break;
      }
      await this.namespaces.ensureKnown(namespace);
    }
    return shoots;
  }

  private pick(shoots: Map<string, Shoot>, { name, namespace, uid }: Wanted): Shoot {
    const key = `${this.namespaces.resolve(namespace)}/${name}`;
    const shoot = shoots.get(key);
    if (!shoot) throw Problem.notFound(`There is no Shoot ${key}. GET /v1/admin/unmanaged lists those to adopt.`);
    if (uid === undefined || uid === shoot.metadata.uid) return shoot;
    throw new Problem(
      409,
      'uid_mismatch',
      `The Shoot ${key} now has the uid ${shoot.metadata.uid}, so it is another cluster.`,
    );
  }

  /** The cluster that already owns this Shoot, or null if it is free. Throws if it is neither. */
  private async ownerOf(shoot: Shoot): Promise<Cluster | null> {
    const { uid, labels } = shoot.metadata;
    const holder = await this.clusters.holderOfName(shoot.metadata);
    if (holder?.shoot?.metadata.uid === uid) return holder;
    const installation = await this.installation.id();
    if (belongsToAnotherInstallation(shoot, installation)) {
      throw new Problem(
        409,
        'managed_elsewhere',
        'Another shootkeeper installation manages this Shoot. Release it there first.',
      );
    }
    const labelledId = labelledClusterId(labels, installation);
    const labelled = labelledId !== null && isId(labelledId) ? await this.clusters.find(labelledId) : null;
    const isThisShoot = labelled !== null && (labelled.shoot?.metadata.uid ?? uid) === uid;
    if (isThisShoot && (labelled.work.releasing || labelled.state === 'deleted' || !isClosed(labelled))) {
      throw new Problem(
        409,
        'invalid_state',
        `The cluster ${labelled.id} is still at work on this Shoot. Try again in a moment.`,
      );
    }
    return null;
  }

  private async store(change: Change, shoot: Shoot): Promise<Cluster> {
    while (!(await this.access.create(change))) {
      const owner = await this.ownerOf(shoot);
      if (owner) return owner;
      await this.refuseIfTaken(change.cluster);
    }
    return change.cluster;
  }

  /** `previewed` stands in for what the real run would have stored by now. */
  private async preview(cluster: Cluster, previewed: Cluster[]): Promise<Cluster> {
    const repeated = previewed.find(({ shoot }) => shoot?.metadata.uid === cluster.shoot?.metadata.uid);
    if (repeated) return repeated;
    await this.refuseIfTaken(cluster);
    const twin = previewed.find(({ externalId }) => externalId !== null && externalId === cluster.externalId);
    if (twin) throw new Problem(409, 'external_id_taken', `${twin.name}, also in this request, has this externalId.`);
    previewed.push(cluster);
    return cluster;
  }

  private async refuseIfTaken(cluster: Cluster): Promise<void> {
    const { tenant, externalId } = cluster;
    const holder = await this.clusters.holderOfName(cluster);
    if (holder) {
      const detail = `The cluster ${holder.id} (${holder.state}) holds this name, but not this Shoot. Release that cluster, then adopt again.`;
      throw new Problem(409, 'name_taken', detail);
    }
    const twin = externalId === null ? null : await this.clusters.holderOfExternalId(tenant, externalId);
    if (twin) throw externalIdTaken(twin);
  }
}

/** No PATCH can change these, so reporting success would leave the cluster where the caller did not put it. */
function refuseIfBoundOtherwise(cluster: Cluster, wanted: Partial<Record<(typeof BOUND)[number], string>>): void {
  const field = BOUND.find((key) => wanted[key] !== undefined && wanted[key] !== cluster[key]);
  if (!field) return;
  const detail = `The cluster ${cluster.id} manages this Shoot, with the ${field} ${JSON.stringify(cluster[field])}. To change that, release it and adopt again.`;
  throw new Problem(409, 'already_managed', detail);
}

/** Anything else cannot exist, and must not end up in a URL. */
function isShootName(name: string): boolean {
  return DnsLabel.safeParse(name).success;
}
