import { randomBytes } from 'node:crypto';
import { parse } from 'yaml';
import { KubeClient, shootPath, startDevGarden, type DevGardenOptions } from '../../apps/devstack/src/garden/index.js';
import { scratchDir, sharedKubeApiServer } from '../support/shared-servers.js';

export const CONFIRMATION = 'confirmation.gardener.cloud/deletion';
export const FORCE = 'confirmation.gardener.cloud/force-deletion';
export const OPERATION = 'gardener.cloud/operation';

let shootCount = 0;
export const newName = () => `s${++shootCount}`;

/** A dev garden in a project of its own, with no shootkeeper. `client` is shootkeeper's user. */
export async function bareGarden(overrides: Partial<DevGardenOptions> = {}) {
  const options = {
    apiServer: await sharedKubeApiServer(),
    dataDir: await scratchDir(),
    projects: [`g${randomBytes(3).toString('hex')}`],
    stepMs: 20,
    ...overrides,
  };
  const garden = await startDevGarden(options);
  const { admin } = garden;
  const client = new KubeClient(garden.user.endpoint);
  const path = (name?: string) => shootPath(garden.namespaces[0], name);
  const reaches = (name: string, type: string, state: string): Promise<any> =>
    admin.waitForShoot(name, ({ metadata, status }) => {
      const last = status?.lastOperation;
      return status?.observedGeneration === metadata.generation && last?.type === type && last.state === state;
    });
  const create = async (script?: string, spec?: object) =>
    (await admin.createShoot({ name: newName(), script, spec })).metadata.name;
  const ready = async (script?: string, spec?: object) =>
    (await admin.waitUntilSettled(await create(script, spec))).metadata.name;
  const deleting = async (script?: string) => {
    const name = await ready(script);
    await admin.deleteShoot(name);
    return name;
  };
  const stop = async () => {
    client.close();
    await garden.stop();
  };
  return { garden, options, admin, client, path, reaches, create, ready, deleting, stop };
}

export type BareGarden = Awaited<ReturnType<typeof bareGarden>>;

export function clientFor(kubeconfig: string, address = 'external') {
  const { clusters, users } = parse(kubeconfig);
  const { server, 'certificate-authority-data': ca } = (
    clusters.find(({ name }) => name.endsWith(address)) ?? clusters[0]
  ).cluster;
  return new KubeClient({ url: server, ca: atob(ca), token: users[0].user.token });
}

export const refusal = (status: number, text = '') => ({ status, message: expect.stringContaining(text) });
