import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KubeClient } from '../../apps/devstack/src/garden/index.js';
import { scratchDir } from '../support/index.js';

/**
 * What a kubelet would give a pod's container: its variables, read from Secrets, and its Secret volumes.
 * The volumes go into a scratch folder, and variables that name a path in one are pointed there.
 */
export async function environmentOf(kube: KubeClient, namespace: string, pod: any): Promise<NodeJS.ProcessEnv> {
  const secret = async (name: string) => (await kube.get<any>(`/api/v1/namespaces/${namespace}/secrets/${name}`)).data;
  const [{ env: variables, volumeMounts }] = pod.containers;
  const env: Record<string, string> = {};
  for (const { name, value, valueFrom } of variables) {
    env[name] = value ?? atob((await secret(valueFrom.secretKeyRef.name))[valueFrom.secretKeyRef.key]);
  }

  const root = await scratchDir();
  for (const { name, mountPath } of volumeMounts) {
    const volume = pod.volumes.find((each: any) => each.name === name);
    if (!volume.secret) continue;
    await mkdir(join(root, mountPath), { recursive: true });
    for (const [key, data] of Object.entries<string>(await secret(volume.secret.secretName))) {
      await writeFile(join(root, mountPath, key), atob(data));
    }
    for (const [key, value] of Object.entries(env)) if (value.startsWith(mountPath)) env[key] = join(root, value);
  }
  return env;
}

/** Sets the status that the Job controller would. */
export function finishJob(kube: KubeClient, path: string, succeeded: boolean) {
  const now = new Date().toISOString();
  const types = succeeded ? ['SuccessCriteriaMet', 'Complete'] : ['FailureTarget', 'Failed'];
  const counts = succeeded ? { succeeded: 1, completionTime: now } : { failed: 4 };
  const conditions = types.map((type) => ({ type, status: 'True' }));
  return kube.patch(`${path}/status`, { status: { startTime: now, ...counts, conditions } });
}
