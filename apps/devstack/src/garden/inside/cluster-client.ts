import type { KubeClient } from '../kube/client.js';
import { manifestPath, type Manifest } from '../kube/route.js';
import { ignoring } from '../kube/status.js';
import { timestamp } from '../shoot.js';
import { BACKDATE_ANNOTATION } from './scope.js';

export interface PodOptions {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  finalizers?: string[];
  /** Leaves the pod Terminating, with a `deletionTimestamp` this far in the past. */
  terminatingForSeconds?: number;
}

export interface Pod {
  metadata: { name: string; namespace: string; uid: string; deletionTimestamp?: string; finalizers?: string[] };
}

/** An administrator inside one Shoot's cluster, who gets in even when it is hibernated or unreachable. */
export class ClusterClient {
  constructor(readonly kube: KubeClient) {}

  /** Creates the object, and its namespace if need be, and sets its `status` if it has one. */
  async create<T = Manifest>(manifest: Manifest): Promise<T> {
    const { namespace } = manifest.metadata;
    if (namespace) await this.ensure({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    const path = manifestPath(manifest);
    const created = await this.kube.create<T>(path.slice(0, path.lastIndexOf('/')), manifest);
    return manifest.status ? this.kube.patch<T>(`${path}/status`, { status: manifest.status }) : created;
  }

  async ensure(manifest: Manifest): Promise<void> {
    await this.create(manifest).catch(ignoring(409));
  }

  /** A pod on a node with no kubelet: once deleted, it stays until a delete with a grace period of 0. */
  async createPod({ terminatingForSeconds: age, namespace = 'default', ...metadata }: PodOptions): Promise<Pod> {
    const annotations = age === undefined ? {} : { [BACKDATE_ANNOTATION]: timestamp(Date.now() - age * 1000) };
    const manifest = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, namespace, annotations },
      spec: { nodeName: 'dead-node', containers: [{ name: 'app', image: 'example.com/app:1' }] },
    };
    const pod = await this.create<Pod>(manifest);
    return age === undefined ? pod : this.kube.delete<Pod>(manifestPath(manifest));
  }

  pods(): Promise<Pod[]> {
    return this.kube.list<Pod>('/api/v1/pods');
  }

  /** Ends the wait for each Terminating pod's kubelet. A pod with a finalizer stays. */
  async removeTerminatingPods(): Promise<void> {
    for (const { metadata } of await this.pods()) {
      const path = `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
      if (metadata.deletionTimestamp) await this.kube.delete(path, { gracePeriodSeconds: 0 }).catch(ignoring(404));
    }
  }

  async terminatingPods(): Promise<string[]> {
    const terminating = (await this.pods()).filter(({ metadata }) => metadata.deletionTimestamp);
    return terminating.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
  }
}
