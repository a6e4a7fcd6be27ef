import { type CreateCluster, DEFAULT_TENANT, type Principal } from '@app/contract';
import { Garden, GardenError } from '@app/gardener';
import {
  type Cluster,
  manifestOf,
  mergePatch,
  nameFaults,
  type NewCluster,
  overrideFaults,
  requestCreation,
  requiredFaults,
  type Time,
} from '@app/lifecycle';
import { ClusterRepository, DEFAULT_POLICY } from '@app/store';
import { Injectable } from '@nestjs/common';
import { maySeeTenant } from '../auth/index.js';
import { Namespaces } from '../garden/namespaces.js';
import { Profiles } from '../garden/profiles.js';
import { Problem } from '../http/index.js';
import { ClusterAccess } from './cluster-access.js';
import { References } from './references.js';
import { checkGardenerKeys, externalIdTaken, futureExpiry, refuseAny, requireAdmin } from './request-checks.js';

@Injectable()
export class CreationService {
  constructor(
    private readonly clusters: ClusterRepository,
    private readonly access: ClusterAccess,
    private readonly references: References,
    private readonly namespaces: Namespaces,
    private readonly profiles: Profiles,
    private readonly garden: Garden,
  ) {}

  async create(caller: Principal, request: CreateCluster, dryRun: boolean): Promise<Cluster> {
    const moment = await this.clusters.moment();
    const fields = await this.resolve(caller, request, moment.now);
    const project = await this.namespaces.projectOf(fields.namespace);
    refuseAny([
      ...(project === null ? [] : nameFaults(fields.name, project)),
      ...requiredFaults(fields.spec),
      ...(await this.profiles.faultsOf(fields.namespace, fields.spec, moment.now)),
    ]);
    const change = requestCreation(fields, caller.name, moment);
    if (dryRun) return this.tryOut(caller, change.cluster);

    // The holder may be deleted between the two statements, and then the name is free after all.
    while (!(await this.access.create(change))) await this.refuseIfTaken(caller, fields);
    return change.cluster;
  }

  /** Throws the 409 for a name or an external id that a live cluster holds. */
  private async refuseIfTaken(
    caller: Principal,
    wanted: Pick<Cluster, 'namespace' | 'name' | 'tenant' | 'externalId'>,
  ): Promise<void> {
    const { namespace, name, tenant, externalId } = wanted;
    const holder = await this.clusters.holderOfName(wanted);
    if (holder) {
      const detail = `The name ${name} is taken in ${namespace}. A name is held until its Shoot is gone; choose another.`;
      throw new Problem(409, 'name_taken', detail, maySeeTenant(caller, holder.tenant) ? { clusterId: holder.id } : {});
    }
    const twin = externalId === null ? null : await this.clusters.holderOfExternalId(tenant, externalId);
    if (twin) throw externalIdTaken(twin);
  }

  private async resolve(caller: Principal, request: CreateCluster, now: Time): Promise<NewCluster> {
    const { name, labels = {}, annotations = {}, deletionProtection = false, expiresAt, externalId = null } = request;
    const tenant = request.tenant ?? caller.tenant ?? DEFAULT_TENANT;
    if (!maySeeTenant(caller, tenant))
      throw Problem.forbidden(`You may create clusters only for the tenant ${caller.tenant}.`);
    if (!request.plan) requireAdmin(caller, 'create a cluster without a plan, since a whole spec names credentials');
    checkGardenerKeys(caller, request);
    const plan = request.plan ? await this.references.plan(request.plan) : null;
    const usualPolicy = plan?.policy ?? DEFAULT_POLICY;
    const policy = request.policy ?? usualPolicy;
    if (policy !== usualPolicy) requireAdmin(caller, "give a cluster another policy than its plan's");
    const spec = plan ? mergePatch(plan.spec, request.spec ?? {}) : (request.spec ?? {});
    if (plan) refuseAny(overrideFaults(plan, plan.spec, spec));
    return {
      ...{ name, tenant, policy, externalId, spec, labels, annotations, deletionProtection },
      namespace: this.namespaces.resolve(request.namespace),
      plan: plan?.name ?? null,
      expiresAt: expiresAt ? futureExpiry(expiresAt, now) : null,
    };
  }

  private async tryOut(caller: Principal, cluster: Cluster): Promise<Cluster> {
    await this.references.policy(cluster.policy);
    await this.refuseIfTaken(caller, cluster);
    await this.garden.createShoot(manifestOf(cluster), { dryRun: true }).catch((error: unknown) => {
      throw error instanceof GardenError ? verdictOf(error, cluster) : error;
    });
    return cluster;
  }
}

/** In a dry run, a refusal is the answer that the caller asked for, and no fault of the api's. */
function verdictOf(error: GardenError, { name, namespace }: Cluster): Error {
  if (error.kind === 'already_exists') {
    return new Problem(409, 'name_taken', `A Shoot named ${name} exists in ${namespace}. Choose another name.`);
  }
  if (error.kind !== 'invalid' && error.kind !== 'forbidden') return error;
  const causes = error.causes.map(({ field, message }) => ({ path: field, message }));
  const errors = causes.length > 0 ? causes : [{ path: '', message: error.gardenMessage }];
  return new Problem(422, 'garden_refused', error.message, { errors });
}
