import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startDevGarden, startKubeApiServer, type DevGarden } from '../../apps/devstack/src/garden/index.js';
import type { Target } from './options.js';

const templateAt = (name: string) => fileURLToPath(new URL(`templates/${name}.yaml`, import.meta.url));

export function targetOf(garden: DevGarden): Target {
  return {
    kubeconfig: garden.kubeconfigPath,
    namespace: garden.namespaces[0],
    template: templateAt('healthy'),
    failingTemplate: templateAt('failing'),
    approverKubeconfig: garden.adminKubeconfigPath,
  };
}

/** Runs the work against a dev garden of its own, whose project asks for dual approval so that this is checked too. */
export async function withDevGarden<T>(work: (target: Target) => Promise<T>): Promise<T> {
  await using cleanups = new AsyncDisposableStack();
  const dataDir = await mkdtemp(join(tmpdir(), 'shootkeeper-conformance-'));
  cleanups.defer(() => rm(dataDir, { recursive: true, force: true }));
  const apiServer = await startKubeApiServer({ dataDir });
  cleanups.defer(() => apiServer.stop());
  const garden = await startDevGarden({ apiServer, dataDir, stepMs: 50 });
  cleanups.defer(() => garden.stop());
  await garden.admin.setDualApproval();
  return await work(targetOf(garden));
}
