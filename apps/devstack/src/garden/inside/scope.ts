import { pathFor, type Route } from '../kube/route.js';

/** Backdates a deletion: an object that is Terminating shows this as its `deletionTimestamp`. */
export const BACKDATE_ANNOTATION = 'dev-garden/deletion-timestamp';

const OWNER_LABEL = 'dev-garden/cluster';
const NEVER_CALLED = { name: 'dev-garden', expression: 'false' };

interface KubeObject {
  metadata?: {
    name?: string;
    generateName?: string;
    namespace?: string;
    deletionTimestamp?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
  spec?: { group?: string };
  webhooks?: { matchConditions?: { name: string }[] }[];
  items?: KubeObject[];
  object?: KubeObject;
}

/**
 * One Shoot's slice of the shared API server. Its namespaces and cluster-wide objects are stored under a prefix,
 * and all its objects carry a label; clients see neither.
 */
export class Scope {
  private readonly prefix: string;

  constructor(private readonly uid: string) {
    this.prefix = `c${uid.slice(0, 8)}-`;
  }

  url(route: Route): string {
    const query = new URLSearchParams(route.query);
    if (!route.name && route.verb !== 'create') {
      query.set('labelSelector', [query.get('labelSelector'), `${OWNER_LABEL}=${this.uid}`].filter(Boolean).join());
    }
    for (const key of ['labelSelector', 'fieldSelector']) {
      const selector = query.get(key);
      if (selector) query.set(key, this.selector(selector, route));
    }
    const namespace = route.namespace && this.prefix + route.namespace;
    return `${pathFor({ ...route, namespace, name: route.name && this.name(route.name, route) })}?${query.toString()}`;
  }

  /** Rewrites, in place, an object or a merge patch on its way in. */
  store(object: KubeObject, route: Route): void {
    const metadata = (object.metadata ??= {});
    metadata.labels = { ...metadata.labels, [OWNER_LABEL]: this.uid };
    metadata.name &&= this.name(metadata.name, route);
    metadata.generateName &&= this.name(metadata.generateName, route);
    metadata.namespace &&= this.prefix + metadata.namespace;
    if (route.resource === 'apiservices' && object.spec?.group) object.spec.group = this.prefix + object.spec.group;
    // A webhook of one Shoot must not block the others, or the garden.
    for (const webhook of object.webhooks ?? []) (webhook.matchConditions ??= []).push(NEVER_CALLED);
  }

  /** Rewrites an object, a list or a watch event on its way out. */
  show(json: string): string {
    const value = JSON.parse(json.replaceAll(this.prefix, '')) as KubeObject;
    for (const { metadata = {}, webhooks = [] } of value.items ?? [value.object ?? value]) {
      delete metadata.labels?.[OWNER_LABEL];
      metadata.deletionTimestamp &&= metadata.annotations?.[BACKDATE_ANNOTATION] ?? metadata.deletionTimestamp;
      for (const hook of webhooks) hook.matchConditions &&= hook.matchConditions.filter(isOwnCondition);
    }
    return JSON.stringify(value);
  }

  private name(name: string, { namespace, resource }: Route): string {
    // These two kinds are named after the API that they add: `<version>.<group>` and `<plural>.<group>`.
    if (resource === 'apiservices') return name.replace('.', `.${this.prefix}`);
    return namespace || resource === 'customresourcedefinitions' ? name : this.prefix + name;
  }

  private selector(selector: string, { resource }: Route): string {
    const keys = ['metadata.namespace', 'kubernetes.io/metadata.name'];
    if (['namespaces', 'nodes', 'persistentvolumes'].includes(resource)) keys.push('metadata.name');
    const terms = new RegExp(`(?<=^|,)(\\s*(?:${keys.join('|')})\\s*(?:[=!]?=|in|notin))\\s*(\\([^)]*\\)|[^,]+)`, 'g');
    return selector.replace(terms, (_, key: string, values: string) => {
      return `${key}${values.replace(/[\w.-]+/g, (value) => this.prefix + value)}`;
    });
  }
}

function isOwnCondition({ name }: { name: string }): boolean {
  return name !== NEVER_CALLED.name;
}
