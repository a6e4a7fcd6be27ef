import { mkdir } from 'node:fs/promises';
import { freePort, LOOPBACK } from '../programs/index.js';
import { GardenAdmin } from './admin.js';
import { AdmissionWebhook } from './admission/webhook.js';
import type { KubeApiServerHandle } from './api-server.js';
import type { Pace } from './gardenlet/attempt.js';
import { Gardenlet } from './gardenlet/gardenlet.js';
import { Clusters } from './inside/clusters.js';
import type { AddressName } from './inside/reachability.js';
import { covers, loadCertificate } from './kube/certificate.js';
import { KubeClient } from './kube/client.js';
import { Listener } from './kube/http.js';
import { projectOf, type ProjectOption } from './project.js';
import { AuditLog, type AuditOptions } from './proxy/audit.js';
import type { Interceptor } from './proxy/faults.js';
import { FrontProxy } from './proxy/front-proxy.js';
import { ADMIN_USER, Users, type GardenUser } from './proxy/users.js';
import { createProject, grantRole } from './setup/access.js';

export interface DevGardenOptions extends Partial<Pace> {
  apiServer: KubeApiServerHandle;
  /** The default is `['dev']`. No two running gardens may share a project. */
  projects?: ProjectOption[];
  /** Gets the kubeconfig files. */
  dataDir: string;
  port?: number;
  /** The address to listen on. The default is 127.0.0.1. */
  host?: string;
  /** The name or address in the kubeconfigs. The default is `host`. */
  advertisedHost?: string;
  audit?: AuditOptions;
}

export interface DevGarden {
  url: string;
  /** shootkeeper's kubeconfig: a ServiceAccount with only the role of deploy/garden-rbac.yaml. */
  kubeconfigPath: string;
  adminKubeconfigPath: string;
  namespaces: [string, ...string[]];
  /** The user of `kubeconfigPath`. */
  user: GardenUser;
  audit: AuditLog;
  admin: GardenAdmin;
  /** Another ServiceAccount with the same role, also audited and intercepted. */
  addUser(name: string): Promise<GardenUser>;
  rotateCredentials(): Promise<void>;
  /** Hooks run in the order added, until one interferes. Returns a function that removes the hook. */
  intercept(interceptor: Interceptor): () => void;
  /** Cuts every connection and refuses new ones until `up`. The gardenlet works on meanwhile. */
  down(): Promise<void>;
  up(): Promise<void>;
  /** Gardener's own API answers 503 until `gardenerUp`, while `/version` and the core API go on working. */
  gardenerDown(): void;
  gardenerUp(): void;
  /** Ends the open watches with 410. */
  expireWatches(): void;
  /** The open watches stay open and send nothing more. New ones work. */
  silenceWatches(): void;
  /** Those that their clients have not given up on yet. */
  countSilentWatches(): number;
  /** Starts Gardener's hourly reconciliation, of all Shoots at rest or of the named ones. */
  reconcile(names?: string[]): void;
  stop(): Promise<void>;
}

/** Runs the proxy, admission and gardenlet in this process, for these projects' namespaces only. */
export async function startDevGarden(options: DevGardenOptions): Promise<DevGarden> {
  const { apiServer, dataDir, host = LOOPBACK, advertisedHost = host === '0.0.0.0' ? LOOPBACK : host } = options;
  const [first = projectOf('dev'), ...others] = (options.projects ?? []).map(projectOf);
  const projects = [first, ...others];
  const namespaces: DevGarden['namespaces'] = [first.namespace, ...others.map(({ namespace }) => namespace)];
  await mkdir(dataDir, { recursive: true });
  const shared = { cert: apiServer.ca, key: apiServer.key };
  const certificate = covers(shared, advertisedHost) ? shared : await loadCertificate(dataDir, advertisedHost);
  const serverAt = ({ port }: Listener): { url: string; ca: string } => ({
    url: `https://${advertisedHost}:${port}`,
    ca: certificate.cert,
  });

  const front = new Listener(certificate, host, options.port ?? (await freePort()), (...call) => proxy.handle(...call));
  const listenAt = async (address: AddressName): Promise<Listener> =>
    new Listener(certificate, host, await freePort(), (...call) => clusters.handle(address, ...call));
  const [external, internal] = [await listenAt('external'), await listenAt('internal')];
  const servers = { external: serverAt(external), internal: serverAt(internal) };
  const root = new KubeClient(apiServer);
  const audit = new AuditLog(options.audit);
  const users = new Users(apiServer.token, serverAt(front), dataDir, first.namespace);
  const clusters: Clusters = new Clusters(root, apiServer.token, servers);
  const admission = new AdmissionWebhook(root, shared, [first, ...others]);
  const proxy: FrontProxy = new FrontProxy({ root, users, audit, admission, clusters });
  const gardenlet = new Gardenlet(root.unscrubbed(), namespaces, {
    stepMs: options.stepMs ?? 500,
    progressWrites: options.progressWrites ?? 3,
    cleanupScale: options.cleanupScale ?? 0.05,
    retryDurationMs: options.retryDurationMs ?? 12 * 3_600_000,
    rateLimitRetryMs: options.rateLimitRetryMs ?? 5_000,
    addresses: Object.entries(servers).map(([name, { url }]) => ({ name, url })),
    projectName: (namespace) => (projects.find((project) => project.namespace === namespace) ?? first).name,
    terminatingPods: (shoot) => clusters.enter(shoot).terminatingPods(),
    removeTerminatingPods: (shoot) => clusters.enter(shoot).removeTerminatingPods(),
    seedStuckPods: (shoot) => clusters.seedStuckPods(shoot),
  });

  const addUser = async (account: string): Promise<GardenUser> =>
    users.add(await grantRole(root, account, first.namespace, projects), `${account}.kubeconfig`);
  const stop = async (): Promise<void> => {
    gardenlet.stop();
    await Promise.all([front.close(), external.close(), internal.close(), admission.stop()]);
    clusters.close();
    root.close();
  };

  try {
    await Promise.all(projects.map((project) => createProject(root, project)));
    const [user, admin] = await Promise.all([addUser('shootkeeper'), users.add(ADMIN_USER, 'admin.kubeconfig')]);
    await Promise.all([external.open(), internal.open()]);
    await admission.start();
    await gardenlet.start();
    await front.open();
    return {
      url: serverAt(front).url,
      kubeconfigPath: user.kubeconfigPath,
      adminKubeconfigPath: admin.kubeconfigPath,
      namespaces,
      user,
      audit,
      admin: new GardenAdmin(root, clusters, projects, first),
      addUser,
      rotateCredentials: () => user.rotateCredentials(),
      intercept: (interceptor) => proxy.intercept(interceptor),
      down: () => front.close(),
      up: () => front.open(),
      gardenerDown: () => proxy.setGardenerDown(true),
      gardenerUp: () => proxy.setGardenerDown(false),
      expireWatches: () => proxy.expireWatches(),
      silenceWatches: () => proxy.silenceWatches(),
      countSilentWatches: () => proxy.countSilentWatches(),
      reconcile: (names) => gardenlet.reconcile(names),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
