import type { Clusters } from '../inside/clusters.js';
import type { KubeClient } from '../kube/client.js';
import { ApiError } from '../kube/status.js';
import { mayDo } from '../setup/access.js';
import { shootPath, timestamp, type Shoot } from '../shoot.js';
import type { GardenRequest } from './audit.js';
import { ADMIN_USER } from './users.js';

const KINDS = new Map([
  ['adminkubeconfig', 'AdminKubeconfigRequest'],
  ['viewerkubeconfig', 'ViewerKubeconfigRequest'],
]);
const API_VERSION = 'authentication.gardener.cloud/v1alpha1';
const SECONDS = { least: 600, default: 3600, most: 86_400 };

export function isKubeconfigRequest({ verb, resource, subresource = '' }: GardenRequest): boolean {
  return verb === 'create' && resource === 'shoots' && KINDS.has(subresource);
}

/** Like Gardener, it issues a kubeconfig whether or not the cluster's API server is up. */
export async function issueKubeconfig(request: GardenRequest, root: KubeClient, clusters: Clusters): Promise<object> {
  const { user, verb, resource, subresource = '', namespace = '', name } = request;
  if (user !== ADMIN_USER && !(await mayDo(root, user, { verb, resource, subresource, namespace, name }))) {
    throw new ApiError(403, `User "${user}" cannot create resource "shoots/${subresource}" in "${namespace}"`);
  }
  const kind = KINDS.get(subresource);
  const body = (request.body ?? {}) as { apiVersion?: string; kind?: string; spec?: { expirationSeconds?: unknown } };
  const asked = body.spec?.expirationSeconds ?? SECONDS.default;
  if ((body.kind ?? kind) !== kind || (body.apiVersion ?? API_VERSION) !== API_VERSION || !Number.isInteger(asked)) {
    throw new ApiError(400, `the body cannot be handled as ${kind} in ${API_VERSION}`);
  }
  if (Number(asked) < SECONDS.least) {
    throw new ApiError(422, `${kind} is invalid: spec.expirationSeconds: must be at least ${SECONDS.least}`);
  }
  const shoot = await root.get<Shoot>(shootPath(namespace, name));
  if (!shoot.status?.advertisedAddresses?.length) {
    throw new ApiError(422, `${kind} is invalid: status.advertisedAddresses: the Shoot has no API server address yet`);
  }

  await clusters.furnish(shoot);
  const expirationSeconds = Math.min(Number(asked), SECONDS.most);
  const expiresAt = Date.now() + expirationSeconds * 1000;
  const kubeconfig = btoa(
    clusters.kubeconfigFor(shoot, subresource === 'adminkubeconfig' ? 'admin' : 'viewer', expiresAt),
  );
  return {
    apiVersion: API_VERSION,
    kind,
    metadata: { name, namespace },
    spec: { expirationSeconds },
    status: { kubeconfig, expirationTimestamp: timestamp(expiresAt) },
  };
}
