import { groupPath, type Call } from '../connection/call.js';
import { GardenError } from '../garden-error.js';
import { objectsAt, textAt } from '../json-path.js';
import type { ClusterClient } from './cluster-client.js';

/** The core group is the empty string. */
export interface GroupVersionKind {
  group: string;
  version: string;
  kind: string;
}

export interface Resource {
  resource: string;
  namespaced: boolean;
}

/** Every cluster serves these, so the inventory need not ask where. */
const WELL_KNOWN = new Map<string, Resource>([
  ['/api/v1/Node', { resource: 'nodes', namespaced: false }],
  ['/api/v1/Service', { resource: 'services', namespaced: true }],
  ['/api/v1/PersistentVolume', { resource: 'persistentvolumes', namespaced: false }],
]);

/** Finds where a kind is served. It asks per group, so that one broken APIService hides no other group. */
export class Discovery {
  private readonly groups = new Map<string, Promise<Map<string, Resource>>>();

  constructor(
    private readonly client: ClusterClient,
    private readonly cluster: string,
  ) {}

  /** Undefined only when the server says that it has no such kind. */
  async resolve(type: GroupVersionKind): Promise<Resource | undefined> {
    const path = groupPath(type);
    const known = WELL_KNOWN.get(`${path}/${type.kind}`);
    if (known) return known;
    const kinds = this.groups.get(path) ?? this.read(type);
    this.groups.set(path, kinds);
    try {
      return (await kinds).get(type.kind);
    } catch (error) {
      this.forget(type);
      throw error;
    }
  }

  forget(type: GroupVersionKind): void {
    this.groups.delete(groupPath(type));
  }

  private async read(type: GroupVersionKind): Promise<Map<string, Resource>> {
    const call: Call = {
      verb: 'get',
      target: groupPath(type),
      action: `look up ${apiVersionOf(type)} in ${this.cluster}`,
    };
    const kinds = new Map<string, Resource>();
    try {
      const served = await this.client.send(call);
      if (served.kind !== 'APIResourceList') throw this.client.unexpected(call, 'a list of resources');
      for (const entry of objectsAt(served, 'resources')) {
        const [resource, kind] = [textAt(entry, 'name'), textAt(entry, 'kind')];
        const isSubresource = resource?.includes('/');
        if (resource && kind && !isSubresource) kinds.set(kind, { resource, namespaced: entry.namespaced === true });
      }
    } catch (error) {
      // Every cluster serves v1, so there a 404 means that something else answered.
      if (!(error instanceof GardenError && error.status === 404) || apiVersionOf(type) === 'v1') throw error;
    }
    return kinds;
  }
}

export function apiVersionOf({ group, version }: GroupVersionKind): string {
  return group ? `${group}/${version}` : version;
}

export function typeOf(apiVersion: string, kind: string): GroupVersionKind {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1), kind };
}
