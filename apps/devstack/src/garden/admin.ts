import { CONTROLLER_MANAGER } from './gardenlet/gardenlet.js';
import { maintain } from './gardenlet/maintenance.js';
import { followsSchedules } from './gardenlet/schedules.js';
import type { ClusterClient } from './inside/cluster-client.js';
import type { Clusters } from './inside/clusters.js';
import type { KubeClient } from './kube/client.js';
import { ignoring } from './kube/status.js';
import { until } from './kube/until.js';
import type { DualApproval, Project } from './project.js';
import { ADMIN_USER } from './proxy/users.js';
import { LOCAL_PROFILE, type ProfileSpec } from './setup/cloud-profile.js';
import {
  API_VERSION,
  CONFIRMATION,
  GARDENER_API,
  SCRIPT_ANNOTATION,
  shootPath,
  timestamp,
  type Shoot,
} from './shoot.js';

export interface NewShoot {
  name: string;
  /** The default is `workerlessSpec()`. */
  spec?: object;
  script?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
}

export function workerlessSpec(): Shoot['spec'] {
  return { cloudProfile: { name: 'local' }, region: 'local', provider: { type: 'local' } };
}

export function specWithWorkers(): Shoot['spec'] {
  return {
    ...workerlessSpec(),
    credentialsBindingName: 'local',
    networking: { type: 'calico', nodes: '10.0.0.0/16' },
    provider: { type: 'local', workers: [{ name: 'pool', machine: { type: 'local' }, minimum: 2, maximum: 3 }] },
  };
}

export function shootManifest({ spec = workerlessSpec(), script, annotations, ...metadata }: NewShoot): object {
  return {
    apiVersion: API_VERSION,
    kind: 'Shoot',
    metadata: { ...metadata, annotations: { ...annotations, [SCRIPT_ANNOTATION]: script } },
    spec,
  };
}

/**
 * Someone else with kubectl, in one project. Admission applies, and a refusal throws ApiError. It does not use the
 * proxy, so it is not audited or intercepted and works while the garden is down.
 */
export class GardenAdmin {
  /** For any other request. */
  readonly kube: KubeClient;

  constructor(
    private readonly root: KubeClient,
    private readonly clusters: Clusters,
    private readonly projects: Project[],
    private readonly project: Project,
  ) {
    this.kube = root.asSuperuser(ADMIN_USER);
  }

  /** The same admin in another of this garden's namespaces. */
  in(namespace: string): GardenAdmin {
    const project = this.projects.find((each) => each.namespace === namespace);
    if (!project) throw new Error(`This garden has no namespace ${namespace}.`);
    return new GardenAdmin(this.root, this.clusters, this.projects, project);
  }

  getShoot(name: string): Promise<Shoot | undefined> {
    return this.kube.get<Shoot>(this.path(name)).catch(ignoring(404));
  }

  listShoots(): Promise<Shoot[]> {
    return this.kube.list(this.path());
  }

  createShoot(shoot: NewShoot): Promise<Shoot> {
    return this.kube.create(this.path(), shootManifest(shoot));
  }

  /** A merge patch. */
  patchShoot(name: string, patch: object): Promise<Shoot> {
    return this.kube.patch(this.path(name), patch);
  }

  patchStatus(name: string, status: object): Promise<Shoot> {
    return this.kube.patch(`${this.path(name)}/status`, { status });
  }

  annotate(name: string, annotations: Record<string, string | null>): Promise<Shoot> {
    return this.patchShoot(name, { metadata: { annotations } });
  }

  setScript(name: string, script: string): Promise<Shoot> {
    return this.annotate(name, { [SCRIPT_ANNOTATION]: script });
  }

  /** Confirms the deletion, unless told not to, and sends the DELETE. */
  async deleteShoot(name: string, { confirm = true }: { confirm?: boolean } = {}): Promise<void> {
    if (confirm) await this.annotate(name, { [CONFIRMATION]: 'true' });
    await this.kube.delete(this.path(name));
  }

  /** Ends a deletion that the script `manual` left to the caller. */
  async finishDeletion(name: string): Promise<void> {
    const done = { type: 'Delete', state: 'Succeeded', progress: 100, description: 'Deleted.' };
    await this.patchStatus(name, {
      observedGeneration: (await this.kube.get<Shoot>(this.path(name))).metadata.generation,
      lastErrors: null,
      retryCycleStartTime: null,
      lastOperation: { ...done, lastUpdateTime: timestamp() },
    });
  }

  waitForShoot(name: string, condition: (shoot: Shoot) => unknown, timeoutMs?: number): Promise<Shoot> {
    const check = (shoot?: Shoot): Shoot | undefined => (shoot && condition(shoot) ? shoot : undefined);
    return until(`Shoot ${name}: ${String(condition)}`, () => this.getShoot(name).then(check), timeoutMs);
  }

  /** Waits until the current generation has succeeded and the health check after it has run. */
  waitUntilSettled(name: string): Promise<Shoot> {
    return this.waitForShoot(
      name,
      ({ metadata, status }) =>
        status?.observedGeneration === metadata.generation &&
        status.lastOperation?.state === 'Succeeded' &&
        status.constraints?.every((constraint) => constraint.status !== 'Progressing'),
    );
  }

  async waitUntilGone(name: string): Promise<void> {
    await until(`Shoot ${name} to go`, async () => !(await this.getShoot(name)));
  }

  async inside(name: string): Promise<ClusterClient> {
    return this.clusters.enter(await this.kube.get<Shoot>(this.path(name)));
  }

  /** The default asks for two people on every Shoot; an empty list on none. */
  async setDualApproval(rules: DualApproval[] = [{ resource: 'shoots', selector: {} }]): Promise<void> {
    const path = `${GARDENER_API}/projects/${this.project.name}`;
    const { metadata } = await this.kube.patch<Shoot>(path, { spec: { dualApprovalForDeletion: rules } });
    // Admission reads the API server's cache; this read returns once the cache has the change.
    await this.kube.get(`${path}?resourceVersion=${metadata.resourceVersion}`);
  }

  /** A NamespacedCloudProfile whose merged result is the profile `local` with these fields replaced. */
  async createNamespacedProfile(name: string, fields: Partial<ProfileSpec> = {}): Promise<void> {
    const path = `${GARDENER_API}/namespaces/${this.project.namespace}/namespacedcloudprofiles`;
    const spec = { parent: { kind: 'CloudProfile', name: 'local' }, ...fields };
    await this.kube.create(path, { apiVersion: API_VERSION, kind: 'NamespacedCloudProfile', metadata: { name }, spec });
    await this.kube.patch(`${path}/${name}/status`, { status: { cloudProfileSpec: { ...LOCAL_PROFILE, ...fields } } });
  }

  /** Does what a schedule's `start` or `end` does when its time comes, if the Shoot has one. Says whether it did. */
  async fireSchedule(name: string, trigger: 'start' | 'end'): Promise<boolean> {
    const fired = await this.manage(name, (shoot) => {
      const isDue = followsSchedules(shoot) && shoot.spec.hibernation?.schedules?.some((each) => each[trigger]);
      return isDue ? { hibernation: { enabled: trigger === 'start' } } : undefined;
    });
    if (fired) await this.patchStatus(name, { lastHibernationTriggerTime: timestamp() });
    return fired;
  }

  /** The daily maintenance: raises the Kubernetes patch version and each pool's image to the newest in `local`. */
  async maintain(name: string): Promise<void> {
    await maintain(this.root.asSuperuser(CONTROLLER_MANAGER), this.path(name));
  }

  /** Changes the spec as Gardener's controller manager, trying again on a conflict. */
  private async manage(name: string, change: (shoot: Shoot) => object | undefined): Promise<boolean> {
    for (;;) {
      const shoot = await this.kube.get<Shoot>(this.path(name));
      const patch = { metadata: { resourceVersion: shoot.metadata.resourceVersion }, spec: change(shoot) };
      if (!patch.spec) return false;
      if (await this.root.asSuperuser(CONTROLLER_MANAGER).patch(this.path(name), patch).catch(ignoring(409)))
        return true;
    }
  }

  private path(name?: string): string {
    return shootPath(this.project.namespace, name);
  }
}
