import { ApiClient } from '../connection/api-client.js';
import type { Cancellable } from '../connection/call.js';
import { Endpoint } from '../connection/endpoint.js';
import { parseIssuedKubeconfig, problemOf, type KubeContext } from '../connection/kubeconfig.js';
import { GardenError } from '../garden-error.js';
import { ClusterClient } from './cluster-client.js';
import { ClusterConnection } from './cluster-connection.js';

const CLUSTER_QPS = 50;

/** Connects with a kubeconfig that was issued to us. `cluster` names it in errors, and the signal closes it. */
export function openCluster(
  kubeconfig: string,
  cluster: string,
  { signal, timeoutMs }: { timeoutMs?: number } & Cancellable = {},
): ClusterConnection {
  const clientFor = (kubeContext: KubeContext): ApiClient =>
    new ApiClient(new Endpoint(kubeContext), { peer: 'its API server', qps: CLUSTER_QPS, timeoutMs });
  const { current, internal } = kubeContextsFor(kubeconfig, cluster);
  const client = new ClusterClient(clientFor(current), internal && clientFor(internal));
  const close = (): void => connection.close();
  const connection = new ClusterConnection(client, cluster, () => signal?.removeEventListener('abort', close));
  signal?.addEventListener('abort', close);
  if (signal?.aborted) close();
  return connection;
}

function kubeContextsFor(kubeconfig: string, cluster: string): ReturnType<typeof parseIssuedKubeconfig> {
  try {
    return parseIssuedKubeconfig(kubeconfig);
  } catch (error) {
    const cause = `the kubeconfig that Gardener issued is unusable: ${problemOf(error)}`;
    throw new GardenError(`Cannot enter ${cluster}: ${cause}. Tell the garden's operator.`, {
      kind: 'invalid',
      gardenMessage: cause,
    });
  }
}
