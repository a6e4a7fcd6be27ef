import { rename, writeFile } from 'node:fs/promises';
import { stringify } from 'yaml';
import type { Endpoint } from './client.js';

/** One context for each server. The first is the current one. */
export function kubeconfigFor(
  servers: { name: string; url: string; ca: string }[],
  token: string,
  namespace: string,
): string {
  const user = servers[0]?.name;
  return stringify(
    {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': user,
      clusters: servers.map(({ name, url, ca }) => ({
        name,
        cluster: { server: url, 'certificate-authority-data': btoa(ca) },
      })),
      users: [{ name: user, user: { token } }],
      contexts: servers.map(({ name }) => ({ name, context: { cluster: name, user, namespace } })),
    },
    { lineWidth: 0 },
  );
}

/** Replaces the file in one step, so that a process that is reading it never sees half of it. */
export async function writeKubeconfig(path: string, endpoint: Endpoint, namespace: string): Promise<void> {
  const kubeconfig = kubeconfigFor([{ name: 'dev-garden', ...endpoint }], endpoint.token, namespace);
  await writeFile(`${path}.new`, kubeconfig, { mode: 0o600 });
  await rename(`${path}.new`, path);
}
