import type { IncomingMessage, ServerResponse } from 'node:http';
import { scriptOf } from '../gardenlet/script.js';
import { KubeClient, type Endpoint } from '../kube/client.js';
import { kubeconfigFor } from '../kube/kubeconfig.js';
import { parseLoosely, readBody, send } from '../kube/http.js';
import { collect, forwardedHeaders, relayWatch } from '../kube/relay.js';
import { routeOf, type Route } from '../kube/route.js';
import { ApiError, ignoring } from '../kube/status.js';
import { Tokens } from '../kube/tokens.js';
import { VIEWERS } from '../setup/install.js';
import { GARDENER_API, pathOf, type Shoot } from '../shoot.js';
import { ClusterClient } from './cluster-client.js';
import { furnitureOf } from './furniture.js';
import { LastWrites } from './last-writes.js';
import { isHiddenFromViewers, isUp, type AddressName } from './reachability.js';
import { Scope } from './scope.js';

interface Claims {
  uid: string;
  shootPath: string;
  /** `garden` is the dev garden itself, for which a cluster is always reachable. */
  role: 'admin' | 'viewer' | 'garden';
  expiresAt?: number;
}

const SEEDED_POD_AGE_SECONDS = 600;

/** The API server of every Shoot: two addresses, at which the token decides whose objects a client sees. */
export class Clusters {
  private readonly tokens: Tokens<Claims>;
  private readonly loopback: KubeClient;
  private readonly lastWrites = new LastWrites();
  private readonly furnished = new Map<string, Promise<void>>();

  constructor(
    private readonly root: KubeClient,
    secret: string,
    private readonly servers: Record<AddressName, Omit<Endpoint, 'token'>>,
  ) {
    this.tokens = new Tokens(`${secret}/clusters`);
    this.loopback = new KubeClient({ ...servers.internal, token: '' });
  }

  /** As in Gardener, there is a context for each address, and the external one is current. */
  kubeconfigFor(shoot: Shoot, role: Claims['role'], expiresAt: number): string {
    const { namespace, name } = shoot.metadata;
    const servers = Object.entries(this.servers).map(([address, server]) => ({
      ...server,
      name: `${namespace}--${name}-${address}`,
    }));
    return kubeconfigFor(servers, this.tokenFor(shoot, role, expiresAt), 'default');
  }

  enter(shoot: Shoot): ClusterClient {
    const token = this.tokenFor(shoot, 'garden');
    return new ClusterClient(this.loopback.with({ authorization: `Bearer ${token}` }));
  }

  /** Done on first use, so that a Shoot nobody looks into costs nothing. */
  async furnish(shoot: Shoot): Promise<void> {
    const { uid } = shoot.metadata;
    const create = async (): Promise<void> => {
      for (const manifest of furnitureOf(shoot)) await this.enter(shoot).ensure(manifest);
    };
    if (!this.furnished.has(uid)) this.furnished.set(uid, create());
    await this.furnished.get(uid)?.catch((error: unknown) => {
      this.furnished.delete(uid);
      throw error;
    });
  }

  /** Gives the cluster two stuck pods, unless someone has put pods of their own there. */
  async seedStuckPods(shoot: Shoot): Promise<void> {
    const cluster = this.enter(shoot);
    if ((await cluster.pods()).length > 0) return;
    for (const name of ['stuck-1', 'stuck-2']) {
      await cluster.createPod({ name, terminatingForSeconds: SEEDED_POD_AGE_SECONDS });
    }
  }

  close(): void {
    this.loopback.close();
  }

  async handle(address: AddressName, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { uid, shootPath, role, expiresAt = Infinity } = this.tokens.verify(incoming);
    if (Date.now() > expiresAt) throw new ApiError(401, 'Unauthorized');
    const body = await readBody(incoming);
    const { method = 'GET', url = '/' } = incoming;
    const route = routeOf(method, url);
    if (role !== 'garden') {
      const shoot = await this.root.get<Shoot>(shootPath).catch(ignoring(404));
      if (shoot && scriptOf(shoot).get('unreachable') === 'silent') return;
      if (shoot?.metadata.uid !== uid || !isUp(shoot, address)) return void response.destroy();
      if (role === 'viewer' && isHiddenFromViewers(shoot, route)) {
        throw new ApiError(
          403,
          `${route.resource} is forbidden: User "cluster-viewer" cannot ${route.verb} resource "${route.resource}"`,
        );
      }
    }

    if (route.api === GARDENER_API) throw new ApiError(404, 'the server could not find the requested resource');
    const client = this.root.with({
      'impersonate-user': `cluster-${role}`,
      'impersonate-group': role === 'viewer' ? VIEWERS : 'system:masters',
    });
    const headers = forwardedHeaders(incoming);
    if (!route.resource) return send(response, await collect(await client.open(method, url, headers, body), String));

    const scope = new Scope(uid);
    if (headers.accept?.includes('protobuf')) headers.accept = 'application/json';
    const upstream = await client.open(
      method,
      scope.url(this.lastWrites.cached(uid, route)),
      headers,
      scopedBody(body, route, scope),
    );
    if (route.verb === 'watch' && upstream.statusCode === 200) {
      return relayWatch(upstream, response, (lines) => lines.replace(/[^\n]+/g, (line) => scope.show(line)));
    }
    const reply = await collect(upstream, (json) => scope.show(json));
    this.lastWrites.note(uid, route, reply);
    send(response, reply);
  }

  private tokenFor(shoot: Shoot, role: Claims['role'], expiresAt?: number): string {
    return this.tokens.issue({ uid: shoot.metadata.uid, shootPath: pathOf(shoot), role, expiresAt });
  }
}

function scopedBody(body: Buffer, route: Route, scope: Scope): Buffer | string {
  if (!['create', 'update', 'patch'].includes(route.verb)) return body;
  const object = parseLoosely(String(body));
  if (typeof object !== 'object' || object === null) throw new ApiError(415, 'a dev cluster accepts only JSON bodies');
  if (!Array.isArray(object)) scope.store(object, route);
  return JSON.stringify(object);
}
