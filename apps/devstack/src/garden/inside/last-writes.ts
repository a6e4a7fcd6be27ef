import { LRUCache } from 'lru-cache';
import { parseLoosely, type RawReply } from '../kube/http.js';
import type { Route } from '../kube/route.js';

/**
 * The version of each cluster's last write to each kind. A list that names it can come from kube-apiserver's cache, and
 * still shows every write. Any other list makes etcd read the objects of all clusters, so a fleet would cost its square.
 */
export class LastWrites {
  /** A list whose version is forgotten is only slower. */
  private readonly versions = new LRUCache<string, number>({ max: 100_000 });

  /** The route, with the version that its list must have reached, if that is known and the client names none. */
  cached(uid: string, route: Route): Route {
    const version = this.versions.get(keyOf(uid, route));
    if (!version || route.verb !== 'list' || route.query.has('resourceVersion') || route.query.has('continue'))
      return route;
    const query = {
      ...Object.fromEntries(route.query),
      resourceVersion: `${version}`,
      resourceVersionMatch: 'NotOlderThan',
    };
    return { ...route, query: new URLSearchParams(query) };
  }

  note(uid: string, route: Route, { status, body }: RawReply): void {
    if (['get', 'list', 'watch'].includes(route.verb) || (status >= 400 && status < 500)) return;
    const key = keyOf(uid, route);
    const written = parseLoosely(String(body)) as {
      metadata?: { resourceVersion?: string; deletionTimestamp?: string };
    };
    const { resourceVersion, deletionTimestamp } = written?.metadata ?? {};
    // The reply to a removal lacks its version, and a patch that changes nothing has an old one.
    const isKnown = route.verb === 'create' || (this.versions.has(key) && !route.verb.startsWith('delete'));
    if (!isKnown || !resourceVersion || deletionTimestamp) this.versions.delete(key);
    else this.versions.set(key, Math.max(Number(resourceVersion), this.versions.get(key) ?? 0));
  }
}

function keyOf(uid: string, { api, resource }: Route): string {
  return `${uid} ${api} ${resource}`;
}
