import { once } from 'node:events';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../apps/devstack/src/programs/index.js';
import { RUN_DIR_VARIABLE, socketPath, type SharedServerName } from './shared-servers.js';

interface Started {
  address: unknown;
  stop(): Promise<unknown>;
}

const starters: Record<SharedServerName, (dataDir: string) => Promise<Started>> = {
  async postgres(dataDir) {
    const postgres = await startPostgres({ dataDir, durable: false });
    return { address: postgres.url, stop: () => postgres.kill() };
  },
  async kube(dataDir) {
    const { startKubeApiServer } = await import('../../apps/devstack/src/garden/index.js');
    const { stop, ...address } = await startKubeApiServer({ dataDir });
    return { address, stop };
  },
};

/**
 * Makes the servers that all test files share available to this process and its children, and gives the function that
 * ends them. Each starts when it is first asked for, so a run pays only for what it uses.
 * Jest's global setup calls this; so must a benchmark.
 */
export async function offerSharedServers() {
  const runDir = await mkdtemp(join(tmpdir(), 'shootkeeper-test-'));
  // As root, PostgreSQL runs as another user, who must be able to pass through.
  await chmod(runDir, 0o711);
  process.env[RUN_DIR_VARIABLE] = runDir;

  const names = Object.keys(starters) as SharedServerName[];
  const withdrawals = await Promise.all(names.map((name) => offer(name, join(runDir, name))));
  return async () => {
    await Promise.all(withdrawals.map((withdraw) => withdraw()));
    await rm(runDir, { recursive: true, force: true, maxRetries: 3 });
  };
}

async function offer(name: SharedServerName, dataDir: string) {
  let starting: Promise<Started> | undefined;
  const listener = createServer(async (socket) => {
    socket.on('error', () => socket.destroy());
    starting ??= starters[name](dataDir);
    const reply = await starting.then(
      ({ address }) => ({ address }),
      (error: Error) => ({ error: error.message }),
    );
    socket.end(JSON.stringify(reply));
  });
  await once(listener.listen(socketPath(name)), 'listening');
  return async () => {
    listener.close();
    await (await starting?.catch(() => undefined))?.stop();
  };
}
