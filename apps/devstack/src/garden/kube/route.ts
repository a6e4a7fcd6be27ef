/** What a Kubernetes request asks for, as RBAC sees it. `resource` is empty for paths such as /version. */
export interface Route {
  verb: string;
  /** `/api/v1` or `/apis/<group>/<version>`. */
  api: string;
  resource: string;
  namespace?: string;
  name?: string;
  subresource?: string;
  query: URLSearchParams;
}

const VERBS: Record<string, string> = { POST: 'create', PUT: 'update', PATCH: 'patch', DELETE: 'delete' };

export function routeOf(method: string, url: string): Route {
  const { pathname, searchParams: query } = new URL(url, 'https://garden');
  const [, api = '', rest = ''] = /^(\/api\/v1|\/apis\/[^/]+\/[^/]+)\/(.+)$/.exec(pathname) ?? [];
  const parts = rest.split('/');
  const inNamespace = parts[0] === 'namespaces' && parts[2] && !['status', 'finalize'].includes(parts[2]);
  const namespace = inNamespace ? parts.splice(0, 2)[1] : undefined;
  const [resource = '', last, subresource] = parts;
  const name = last === '' ? undefined : last;
  const reading = ['true', '1'].includes(query.get('watch') ?? '') ? 'watch' : name || !resource ? 'get' : 'list';
  return { verb: VERBS[method] ?? reading, api, resource, namespace, name, subresource, query };
}

export function pathFor({ api, namespace, resource, name, subresource }: Omit<Route, 'verb' | 'query'>): string {
  return [api, namespace && `namespaces/${namespace}`, resource, name, subresource].filter(Boolean).join('/');
}

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; [field: string]: unknown };
  [field: string]: unknown;
}

/** The path of a manifest's object, for kinds whose plural is regular. */
export function manifestPath({ apiVersion, kind, metadata: { name, namespace } }: Manifest): string {
  const resource = `${kind.toLowerCase().replace(/s$/, 'se').replace(/y$/, 'ie')}s`;
  return pathFor({ api: apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`, namespace, resource, name });
}
