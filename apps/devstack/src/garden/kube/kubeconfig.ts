import { rename, writeFile } from 'node:fs/promises';
import { stringify } from 'yaml';
import type { Endpoint } from './client.js';

export function kubeconfigFor(name: string, { url, ca, token }: Endpoint, namespace: string): string {
  return stringify(
    {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      clusters: [{ name, cluster: { server: url, 'certificate-authority-data': btoa(ca) } }],
      users: [{ name, user: { token } }],
      contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    },
    { lineWidth: 0 },
  );
}

/** Replaces the file in one step, so that a process that is reading it never sees half of it. */
export async function writeKubeconfig(path: string, endpoint: Endpoint, namespace: string): Promise<void> {
  await writeFile(`${path}.new`, kubeconfigFor('dev-garden', endpoint, namespace), { mode: 0o600 });
  await rename(`${path}.new`, path);
}
