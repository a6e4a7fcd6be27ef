import type { JsonObject, Shoot, ShootRef } from '@app/lifecycle';
import type { ClusterConnection } from '../cluster/cluster-connection.js';
import { openCluster } from '../cluster/open-cluster.js';
import { ApiClient, type RequestRecord } from '../connection/api-client.js';
import { FIELD_MANAGER, notSent, type Call, type Cancellable, type Guarded } from '../connection/call.js';
import { KubeconfigFile } from '../connection/kubeconfig-file.js';
import { nullIfNotFound } from '../garden-error.js';
import { objectAt, textAt, valueAt } from '../json-path.js';
import { ShootWatch, type ShootWatchOptions } from '../watch/shoot-watch.js';
import { GARDENER_API, listShootPage, SHOOT_TYPE, shootTarget, toShoot, type ShootPage } from '../shoots.js';
import { readVersion } from './version.js';

export interface GardenOptions {
  kubeconfigPath: string;
  /** Requests a second; 0 is no limit. */
  qps: number;
  /** For one exchange, without the wait for the rate limit. 8 seconds unless set. */
  timeoutMs?: number;
  onRequest?: (record: RequestRecord) => void;
}

export interface WriteOptions extends Guarded {
  dryRun?: boolean;
}

export type KubeconfigAccess = 'admin' | 'viewer';

export interface Permission {
  verb: string;
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
  /** Gardener's unless set; for `namespaces`, the core group. */
  group?: string;
}

/** Long enough for a Cleaner's run. Gardener gives no less than ten minutes. */
const VISIT_SECONDS = 900;

/** Gardener's API. Every failure is a GardenError, and no write is ever sent twice. */
export class Garden {
  /** The namespace of the kubeconfig's context at the start. A rotation does not move it. */
  readonly defaultNamespace: string | undefined;
  private readonly client: ApiClient;
  private readonly watches = new Set<ShootWatch>();
  private swaps = 0;

  /** Reads the kubeconfig and throws a KubeconfigError if it is unusable. Sends nothing. */
  static connect(options: GardenOptions): Garden {
    return new Garden(options);
  }

  private constructor(private readonly options: GardenOptions) {
    const kubeconfig = new KubeconfigFile(options.kubeconfigPath, () => {
      this.swaps += 1;
      for (const watch of this.watches) watch.startOver();
    });
    this.defaultNamespace = kubeconfig.namespace;
    this.client = new ApiClient(kubeconfig, { ...options, peer: 'Gardener' });
  }

  /** Goes up whenever the kubeconfig names another server. What was learnt under an earlier number may not hold. */
  get epoch(): number {
    return this.swaps;
  }

  /** Null only when the garden says that this very Shoot does not exist. */
  getShoot(ref: ShootRef, guard: Guarded = {}): Promise<Shoot | null> {
    return nullIfNotFound(this.sendForShoot({ verb: 'get', ...about('read', ref), ...guardOf(guard) }));
  }

  createShoot(manifest: object, options: WriteOptions = {}): Promise<Shoot> {
    const body = { ...SHOOT_TYPE, ...manifest };
    const ref = {
      namespace: textAt(body, 'metadata', 'namespace') ?? '',
      name: textAt(body, 'metadata', 'name') ?? '',
    };
    return this.sendForShoot({ verb: 'create', ...about('create', ref), ...writing(options), body });
  }

  /** Put `metadata.uid` and `metadata.resourceVersion` in the patch to bind it to them. */
  patchShoot(ref: ShootRef, mergePatch: object, options: WriteOptions = {}): Promise<Shoot> {
    return this.sendForShoot({ verb: 'patch', ...about('change', ref), ...writing(options), body: mergePatch });
  }

  /** Server-side apply. The manifest must carry the uid, since without one an apply can create a Shoot. */
  async applyShoot(
    ref: ShootRef,
    manifest: object,
    { fieldManager, force, ...guard }: { fieldManager: string; force?: boolean } & Guarded,
  ): Promise<Shoot> {
    const { target, action } = about('apply to', ref);
    const given = { ...SHOOT_TYPE, ...manifest };
    if (!textAt(given, 'metadata', 'uid')) throw notSent(action, 'the manifest has no metadata.uid');
    const body = { ...given, metadata: { name: ref.name, namespace: ref.namespace, ...objectAt(given, 'metadata') } };
    return this.sendForShoot({
      verb: 'apply',
      target,
      action,
      query: { fieldManager, force },
      body,
      ...guardOf(guard),
    });
  }

  /** Resolves with the Shoot as the deletion left it, or with null if the garden answers with a Status alone. */
  async deleteShoot(
    ref: ShootRef,
    options: { uid: string; resourceVersion: string; gracePeriodSeconds?: number } & Guarded,
  ): Promise<Shoot | null> {
    const { uid, resourceVersion, gracePeriodSeconds } = options;
    const body = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      preconditions: { uid, resourceVersion },
      gracePeriodSeconds,
    };
    const call: Call = { verb: 'delete', ...about('delete', ref), body, ...guardOf(options) };
    if (!uid || !resourceVersion) throw notSent(call.action, 'a deletion needs the uid and the resourceVersion');
    const reply = await this.client.send(call);
    return reply.kind === 'Status' && reply.status !== 'Failure' ? null : toShoot(this.client, call, reply);
  }

  /** `next` is null on the last page. A cursor that has expired fails with status 410. */
  listShoots(namespace: string, options: { limit?: number; cursor?: string | null } = {}): Promise<ShootPage> {
    return listShootPage(this.client, namespace, options);
  }

  watchShoots(namespace: string, options: ShootWatchOptions): ShootWatch {
    const watch: ShootWatch = new ShootWatch(this.client, namespace, options, () => this.watches.delete(watch));
    this.watches.add(watch);
    return watch;
  }

  /** `projectName` is null for a namespace that belongs to no project. */
  async getNamespace(name: string, { signal }: Cancellable = {}): Promise<{ uid: string; projectName: string | null }> {
    const target = { group: '', version: 'v1', resource: 'namespaces', name };
    const call: Call = { verb: 'get', target, action: `read the namespace ${name}`, signal };
    const metadata = objectAt(await this.client.send(call), 'metadata');
    const uid = textAt(metadata, 'uid');
    if (!uid) throw this.client.unexpected(call, 'a namespace');
    return { uid, projectName: textAt(metadata, 'labels', 'project.gardener.cloud/name') ?? null };
  }

  /** The spec that Shoots are judged by. Null if there is no such profile, or Gardener has not yet merged it. */
  async getCloudProfile(
    { name, kind = 'CloudProfile' }: { name: string; kind?: string },
    namespace: string,
    { signal }: Cancellable = {},
  ): Promise<JsonObject | null> {
    const namespaced = kind === 'NamespacedCloudProfile';
    const target = namespaced
      ? { ...GARDENER_API, resource: 'namespacedcloudprofiles', namespace, name }
      : { ...GARDENER_API, resource: 'cloudprofiles', name };
    const action = `read the ${kind} ${name}`;
    const profile = await nullIfNotFound(this.client.send({ verb: 'get', target, action, signal }));
    const spec = namespaced ? objectAt(profile, 'status', 'cloudProfileSpec') : objectAt(profile, 'spec');
    return spec && textAt(spec, 'type') ? spec : null;
  }

  getProject(name: string): Promise<JsonObject | null> {
    const target = { ...GARDENER_API, resource: 'projects', name };
    return nullIfNotFound(this.client.send({ verb: 'get', target, action: `read the project ${name}` }));
  }

  /** `expiresAt` is what Gardener gave, which may be sooner than was asked for. */
  async requestKubeconfig(
    ref: ShootRef,
    { access, expirationSeconds, ...guard }: { access: KubeconfigAccess; expirationSeconds?: number } & Guarded,
  ): Promise<{ kubeconfig: string; expiresAt: Date }> {
    const { target, action } = about(`get the ${access} kubeconfig of`, ref);
    const kind = access === 'admin' ? 'AdminKubeconfigRequest' : 'ViewerKubeconfigRequest';
    const call: Call = {
      verb: 'create',
      target: { ...target, subresource: `${access}kubeconfig` },
      action,
      body: { apiVersion: 'authentication.gardener.cloud/v1alpha1', kind, spec: { expirationSeconds } },
      ...guardOf(guard),
    };
    const status = objectAt(await this.client.send(call), 'status');
    const encoded = textAt(status, 'kubeconfig');
    const expiresAt = new Date(textAt(status, 'expirationTimestamp') ?? NaN);
    if (!encoded || Number.isNaN(expiresAt.getTime())) throw this.client.unexpected(call, 'a kubeconfig');
    return { kubeconfig: Buffer.from(encoded, 'base64').toString(), expiresAt };
  }

  /**
   * Connects to a Shoot's own API server, with credentials that last a quarter of an hour and stay in memory.
   * The signal closes the connection. Success does not show that the cluster is up: its first request does.
   */
  async enterCluster(
    ref: ShootRef,
    options: { access: KubeconfigAccess; timeoutMs?: number } & Guarded,
  ): Promise<ClusterConnection> {
    const { kubeconfig } = await this.requestKubeconfig(ref, { ...options, expirationSeconds: VISIT_SECONDS });
    const cluster = `the cluster ${ref.namespace}/${ref.name}`;
    return openCluster(kubeconfig, cluster, {
      signal: options.signal,
      timeoutMs: options.timeoutMs ?? this.options.timeoutMs,
    });
  }

  /** Asks the garden whether the kubeconfig's user has a permission. Changes nothing. */
  async can(permission: Permission): Promise<boolean> {
    const { verb, resource, subresource, namespace, name } = permission;
    const group = permission.group ?? (resource === 'namespaces' ? '' : GARDENER_API.group);
    const review = await this.client.send({
      verb: 'create',
      target: { group: 'authorization.k8s.io', version: 'v1', resource: 'selfsubjectaccessreviews' },
      action: `check the permission to ${verb} ${resource}`,
      body: {
        apiVersion: 'authorization.k8s.io/v1',
        kind: 'SelfSubjectAccessReview',
        spec: { resourceAttributes: { group, verb, resource, subresource, namespace, name } },
      },
    });
    return valueAt(review, 'status', 'allowed') === true;
  }

  /**
   * Fails unless Gardener's own API server answers. The kube-apiserver in front of it answers `/version` and discovery
   * by itself, so only a read of Shoots shows that. It does not wait for the rate limit.
   */
  async probe(namespace: string): Promise<void> {
    await listShootPage(this.client, namespace, { limit: 1, unmetered: true });
  }

  /** Gardener's version, such as `v1.83.3`, or null if the garden does not tell it to this user. */
  version(): Promise<string | null> {
    return readVersion(this.client);
  }

  /** The garden's clock, in whole seconds. */
  async serverTime(): Promise<Date> {
    const call: Call = { verb: 'get', target: '/version', action: "read the garden's clock" };
    const time = new Date((await this.client.sendForHeaders(call)).headers.date ?? NaN);
    if (Number.isNaN(time.getTime())) throw this.client.unexpected(call, 'dated');
    return time;
  }

  /** Stops the watches, and fails the requests that are under way. */
  close(): void {
    for (const watch of this.watches) watch.stop();
    this.client.close();
  }

  onApplicationShutdown(): void {
    this.close();
  }

  private async sendForShoot(call: Call): Promise<Shoot> {
    return toShoot(this.client, call, await this.client.send(call));
  }
}

function about(what: string, ref: ShootRef): { target: ReturnType<typeof shootTarget>; action: string } {
  return { target: shootTarget(ref), action: `${what} Shoot ${ref.namespace}/${ref.name}` };
}

/** Callers pass wider objects, whose other fields must not end up in a call. */
function guardOf({ signal, veto, lane, onWarning }: Guarded): Guarded {
  return { signal, veto, lane, onWarning };
}

function writing({ dryRun, ...guard }: WriteOptions): Pick<Call, 'query'> & Guarded {
  return { query: { fieldManager: FIELD_MANAGER, dryRun: dryRun ? 'All' : undefined }, ...guardOf(guard) };
}
