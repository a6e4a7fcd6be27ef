import { mkdtemp, chmod } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { KubeApiServerHandle } from '../../apps/devstack/src/garden/index.js';

export const RUN_DIR_VARIABLE = 'SHOOTKEEPER_TEST_RUN_DIR';

export type SharedServerName = 'postgres' | 'kube';

function runDir() {
  const dir = process.env[RUN_DIR_VARIABLE];
  if (!dir) throw new Error('No shared servers here. Put the test under test/, or call offerSharedServers() first.');
  return dir;
}

export const socketPath = (name: SharedServerName) => join(runDir(), `${name}.sock`);

async function addressOf<Address>(name: SharedServerName) {
  const reply = (await json(connect(socketPath(name)))) as { address: Address; error?: string };
  if (reply.error) throw new Error(reply.error);
  return reply.address;
}

/** The superuser's URL of the PostgreSQL that all test files share. */
export const sharedPostgresUrl = () => addressOf<string>('postgres');

/** The kube-apiserver that all test files share, each in projects of its own. */
export const sharedKubeApiServer = () => addressOf<KubeApiServerHandle>('kube');

/** An empty folder that is removed when the run ends. */
export async function scratchDir() {
  const dir = await mkdtemp(join(runDir(), 'scratch-'));
  await chmod(dir, 0o711);
  return dir;
}
